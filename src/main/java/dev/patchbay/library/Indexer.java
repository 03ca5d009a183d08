package dev.patchbay.library;

import dev.patchbay.catalog.Shown;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Subscription;
import dev.patchbay.gateway.Survey;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.OwnCaller;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The client as which one server's resources are read: an ordinary caller, which answers no
 * questions.
 */
final class Indexer implements OwnCaller {
  private static final String ID = "indexer";

  private final Context loop;
  private final Gateway gateway;
  private final Feed feed;

  /** Null until the first survey. This and the rest belong to the event loop. */
  private @Nullable Subscription subscription;

  private final Set<String> followed = new HashSet<>();
  private Cancellation reading = new Cancellation();
  private boolean closed;

  Indexer(Context loop, Gateway gateway, Feed feed) {
    this.loop = loop;
    this.gateway = gateway;
    this.feed = feed;
  }

  /** On stdio, the servers start with the client's first message. */
  boolean hasGatewayStarted() {
    return Futures.await(loop, () -> Future.succeededFuture(gateway.isStarted()));
  }

  /** The server's resources as clients see them. Empty while they are not known. */
  Optional<List<Shown>> list(Consumer<Message> onNews) {
    return Futures.await(
        loop,
        () -> {
          if (closed) {
            return Future.succeededFuture(Optional.empty());
          }
          if (subscription == null) {
            subscription = gateway.subscribe(identity(), onNews);
            subscription.follow(ListKind.RESOURCES);
          }
          return gateway.survey(identity()).map(this::resourcesIn);
        });
  }

  private Optional<List<Shown>> resourcesIn(Survey survey) {
    String name = feed.server().name();
    List<Shown> resources =
        survey.items(ListKind.RESOURCES).stream()
            .filter(item -> item.server().equals(name))
            .toList();
    boolean hasAnswered =
        survey.servers().stream()
            .anyMatch(server -> server.config().name().equals(name) && server.listed());
    return hasAnswered || !resources.isEmpty() ? Optional.of(resources) : Optional.empty();
  }

  /** For a server that announces no changes to its list. */
  void relist() {
    loop.runOnContext(now -> gateway.refresh(identity(), Set.of(feed.server().name())));
  }

  /** Subscribes to just these, where the server lets it. */
  void follow(List<String> uris) {
    Futures.await(
        loop,
        () -> {
          Subscription open = subscription;
          if (closed || open == null) {
            return Future.succeededFuture();
          }
          followed.stream()
              .filter(uri -> !uris.contains(uri))
              .forEach(uri -> open.unfollow(topic(uri)));
          followed.retainAll(uris);
          return Futures.allEnded(
              uris.stream()
                  .filter(followed::add)
                  .map(uri -> open.follow(topic(uri), this))
                  .toList());
        });
  }

  private static Topic topic(String uri) {
    return new Topic(Topic.Kind.RESOURCE, uri);
  }

  Fields read(String uri) {
    return Futures.await(
        loop,
        () -> {
          if (closed) {
            throw RpcException.internal("The server is no longer indexed.");
          }
          reading = new Cancellation();
          return gateway
              .call(Message.request(Method.READ_RESOURCE, Fields.of("uri", uri)), this)
              .map(Message::resultOrThrow);
        });
  }

  void close() {
    loop.runOnContext(
        now -> {
          closed = true;
          reading.cancel("No longer needed");
          if (subscription != null) {
            subscription.close();
          }
        });
  }

  /** Naming the active workspace would keep it running after another has become active. */
  @Override
  public Identity identity() {
    boolean active = feed.workspace().equals(gateway.config().activeWorkspace());
    return new Identity(
        ID, Identity.OPERATOR.user(), active ? null : feed.workspace(), Identity.EVERY_TOOL, false);
  }

  @Override
  public @Nullable Session session() {
    return null;
  }

  @Override
  public Cancellation cancellation() {
    return reading;
  }

  @Override
  public void tell(Message notification) {}

  @Override
  public Future<Message> ask(Message question, Cancellation withdrawn) {
    return Future.failedFuture(RpcException.methodNotFound(question.method()));
  }
}
