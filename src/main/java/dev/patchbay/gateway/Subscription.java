package dev.patchbay.gateway;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.Upstream;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** All that one client follows: a legacy session's subscriptions, or one modern listen stream. */
public final class Subscription {
  public static final int MAX_TOPICS = 1000;

  /** Where a topic really is, under its server's name for it. */
  record Source(Upstream upstream, Topic topic) {}

  /** Gives notifications the client's name for the topic. */
  private record Follower(Source source, Topic shown, Consumer<Message> sink)
      implements Consumer<Message> {
    Future<Follower> start() {
      return source.upstream.follow(source.topic, this).map(this);
    }

    void stop() {
      source.upstream.unfollow(source.topic, this);
    }

    boolean isCutOff() {
      return source.upstream.isClosed();
    }

    @Override
    public void accept(Message notification) {
      Topic about = Topic.of(notification);
      if (about == null || shown.equals(source.topic)) {
        sink.accept(notification);
      } else {
        String part = about.name().substring(source.topic.name().length());
        sink.accept(notification.withParam(shown.kind().param, Json.of(shown.name() + part)));
      }
    }
  }

  private final Identity client;
  private final ListChanges listChanges;
  private final BiFunction<Topic, Caller, Future<Optional<Source>>> locate;
  private final Consumer<Message> sink;
  private final Map<Topic, Future<Optional<Follower>>> followed = new HashMap<>(2);

  Subscription(
      Identity client,
      ListChanges listChanges,
      BiFunction<Topic, Caller, Future<Optional<Source>>> locate,
      Consumer<Message> sink) {
    this.client = client;
    this.listChanges = listChanges;
    this.locate = locate;
    this.sink = sink;
  }

  public void follow(ListKind kind) {
    listChanges.add(kind, client, sink);
  }

  public Future<Void> follow(Topic topic, Caller caller) {
    Future<Optional<Follower>> following = followed.get(topic);
    if (following == null && followed.size() >= MAX_TOPICS) {
      return Future.failedFuture(
          RpcException.invalidParams("The limit of " + MAX_TOPICS + " subscriptions is reached."));
    }
    if (following == null
        || (following.succeeded() && following.result().filter(Follower::isCutOff).isPresent())) {
      Future<Optional<Follower>> started =
          Futures.attempt(() -> locate.apply(topic, caller))
              .compose(
                  source ->
                      source.isEmpty()
                          ? Future.succeededFuture(Optional.empty())
                          : new Follower(source.get(), topic, sink).start().map(Optional::of));
      followed.put(topic, started);
      following = started.onFailure(refused -> followed.remove(topic, started));
    }
    return following.mapEmpty();
  }

  public void unfollow(Topic topic) {
    Future<Optional<Follower>> following = followed.remove(topic);
    if (following != null) {
      following.onSuccess(follower -> follower.ifPresent(Follower::stop));
    }
  }

  void keepOnly(List<Upstream> upstreams) {
    listChanges.remove(sink);
    Map.copyOf(followed)
        .forEach(
            (topic, following) ->
                following.onSuccess(
                    follower -> {
                      if (follower
                          .filter(one -> upstreams.contains(one.source.upstream))
                          .isEmpty()) {
                        unfollow(topic);
                      }
                    }));
  }

  public void close() {
    listChanges.remove(sink);
    List.copyOf(followed.keySet()).forEach(this::unfollow);
  }
}
