package dev.patchbay.cluster;

import dev.patchbay.endpoint.Cluster;
import dev.patchbay.io.Futures;
import dev.patchbay.net.Failures;
import dev.patchbay.net.Origin;
import dev.patchbay.net.Request;
import dev.patchbay.net.Response;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.net.ConnectException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The way to one other node. For the event loop. */
final class Peer {
  private static final Logger LOG = LoggerFactory.getLogger(Peer.class);
  private static final long CONNECT_MILLIS = 2000;

  /** One that was unreachable is tried again when it has shown this many signs of life since. */
  private static final int BEATS_TO_RECOVER = 2;

  /** An HTTP request for a node, and what becomes of the response. */
  interface Delivery {
    Future<Response> send(Request request);

    /** Ends with the response. */
    Future<Void> receive(Response response);

    /** Runs the action if the response stops being wanted. */
    void onAbandon(Runnable action);
  }

  private final Vertx vertx;
  private final Origin origin;
  private final String key;
  private final Runnable onUnreachable;
  private final Set<Request> open = new HashSet<>();
  private Members.Member member;
  private long reachableFromBeat;
  private boolean warned;

  Peer(Vertx vertx, Members.Member member, Origin origin, String key, Runnable onUnreachable) {
    this.vertx = vertx;
    this.member = member;
    this.origin = origin;
    this.key = key;
    this.onUnreachable = onUnreachable;
  }

  void seenAs(Members.Member now) {
    member = now;
  }

  boolean isReachable() {
    return member.beats() >= reachableFromBeat;
  }

  /** Gives false if the node is not there, and then nothing has run. */
  Future<Boolean> deliver(String target, Delivery delivery) {
    Future<Request> connecting = origin.request(target);
    return Futures.atMost(vertx, CONNECT_MILLIS, connecting)
        .compose(
            waited -> {
              if (connecting.succeeded()) {
                return exchange(connecting.result(), delivery);
              }
              connecting.onSuccess(Request::abort);
              return connecting.cause() instanceof ConnectException
                  ? gone("connection refused")
                  : Future.failedFuture(notReached(connecting.cause()));
            });
  }

  private Future<Boolean> exchange(Request request, Delivery delivery) {
    open.add(request);
    request.headers().add(NodeKeys.HEADER, key);
    Future<Response> head = delivery.send(request);
    delivery.onAbandon(request::abort);
    return head.compose(
            response ->
                response.status() == Cluster.NOT_THIS_NODE
                    ? gone("another process answers there")
                    : delivery.receive(response).onSuccess(whole -> warned = false).map(true))
        .recover(broken -> Future.failedFuture(lost()))
        .andThen(over -> open.remove(request));
  }

  /** It may only be busy, so it keeps what it holds until it is struck off. */
  private RpcException notReached(@Nullable Throwable cause) {
    warn(cause == null ? "no connection in time" : Failures.explain(cause));
    return RpcException.internal(
        "The Patchbay node that holds this cannot be reached. Nothing has run; try again.");
  }

  private static RpcException lost() {
    return RpcException.internal(
        "The connection to the Patchbay node that was serving this broke. It may or may not have run.");
  }

  private Future<Boolean> gone(String why) {
    warn(why);
    reachableFromBeat = member.beats() + BEATS_TO_RECOVER;
    onUnreachable.run();
    return Future.succeededFuture(false);
  }

  private void warn(String why) {
    if (!warned) {
      warned = true;
      LOG.warn(
          "Node {} cannot be reached at {} ({}). If it is running, check its PATCHBAY_NODE_URL",
          member.name(),
          member.url(),
          why);
    }
  }

  /** A machine that has vanished closes no connection. */
  void abandon() {
    List.copyOf(open).forEach(Request::abort);
  }
}
