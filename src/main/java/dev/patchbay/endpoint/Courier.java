package dev.patchbay.endpoint;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes errands to the other nodes. */
final class Courier {
  /** A node that has stopped answering holds up what it is merely told for no longer than this. */
  private static final long PATIENCE_MILLIS = 2000;

  private static final Pattern PASSED_ON =
      Pattern.compile("mcp-.*|accept|traceparent|tracestate|baggage", Pattern.CASE_INSENSITIVE);

  final Cluster cluster;
  private final Vertx vertx;
  private final Set<Future<?>> underWay = new HashSet<>();

  Courier(Vertx vertx, Cluster cluster) {
    this.vertx = vertx;
    this.cluster = cluster;
  }

  static RpcException gone() {
    return RpcException.invalidParams(
        "The Patchbay node that held this has stopped, and it is lost. Make the call again from its start.");
  }

  /**
   * Has the node serve a client's message, and passes its replies on. If that node is gone, nothing
   * has run, and it is for {@code ifGone} to reply.
   */
  void forward(
      String node, Fields errand, @Nullable MultiMap headers, Replies replies, Runnable ifGone) {
    MultiMap passed = MultiMap.caseInsensitiveMultiMap();
    if (headers != null) {
      headers.entries().stream()
          .filter(header -> PASSED_ON.matcher(header.getKey()).matches())
          .forEach(header -> passed.add(header.getKey(), header.getValue()));
    }
    Future<Boolean> served = cluster.send(node, errand, passed, replies);
    underWay.add(served);
    served.onComplete(
        (sent, broken) -> {
          underWay.remove(served);
          if (broken != null) {
            Fields message = errand.fields("message");
            replies.fail(message.has("method") ? Message.idOf(message) : null, broken);
          } else if (!sent) {
            ifGone.run();
          }
        });
  }

  /** Gives the node's answer, which is empty if none comes. */
  Future<Fields> ask(String node, Fields errand) {
    Promise<Fields> answer = Promise.promise();
    Future<Boolean> asked =
        cluster.send(
            node,
            errand,
            MultiMap.caseInsensitiveMultiMap(),
            new SharedStream(json -> answer.tryComplete(json.fields()), () -> {}));
    return Futures.atMost(vertx, PATIENCE_MILLIS, asked)
        .map(over -> answer.future().isComplete() ? answer.future().result() : Fields.EMPTY);
  }

  Future<List<Fields>> askAll(Fields errand) {
    return Future.all(
            List.copyOf(cluster.others()).stream().map(node -> ask(node, errand)).toList())
        .map(all -> all.<Fields>list());
  }

  /** Succeeds when what has been forwarded so far is answered. */
  Future<Void> delivered() {
    return Futures.allEnded(List.copyOf(underWay));
  }
}
