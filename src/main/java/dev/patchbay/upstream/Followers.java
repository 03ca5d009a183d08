package dev.patchbay.upstream;

import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who follows what on one server. The server sees one subscription a topic, however many do. */
final class Followers {
  private static final class Following {
    final List<Consumer<Message>> followers = new ArrayList<>();
    @Nullable Dialect subscribedOn;
    Future<Void> subscribed = Future.succeededFuture();
  }

  private final Map<Topic, Following> topics = new HashMap<>();

  Future<Void> add(Topic topic, Consumer<Message> follower, Dialect dialect) {
    Following following = topics.computeIfAbsent(topic, key -> new Following());
    following.followers.add(follower);
    return subscribe(topic, following, dialect).onFailure(refused -> remove(topic, follower));
  }

  private static Future<Void> subscribe(Topic topic, Following following, Dialect dialect) {
    if (!dialect.equals(following.subscribedOn) || following.subscribed.failed()) {
      following.subscribedOn = dialect;
      following.subscribed = dialect.subscribe(topic);
    }
    return following.subscribed;
  }

  void remove(Topic topic, Consumer<Message> follower) {
    Following following = topics.get(topic);
    if (following != null
        && following.followers.remove(follower)
        && following.followers.isEmpty()) {
      topics.remove(topic);
      if (following.subscribedOn != null && !following.subscribed.failed()) {
        following.subscribedOn.unsubscribe(topic);
      }
    }
  }

  void removeAll(Topic topic) {
    Following following = topics.get(topic);
    if (following != null) {
      List.copyOf(following.followers).forEach(follower -> remove(topic, follower));
    }
  }

  /** A new connection knows nothing of what was subscribed to on the last. */
  void restore(Dialect dialect) {
    Map.copyOf(topics).forEach((topic, following) -> subscribe(topic, following, dialect));
  }

  void deliver(Topic about, Message notification) {
    Following exact = topics.get(about);
    List<Consumer<Message>> followers = new ArrayList<>();
    if (exact != null) {
      followers.addAll(exact.followers);
    }
    topics.forEach(
        (topic, following) -> {
          if (!topic.equals(about) && topic.covers(about)) {
            followers.addAll(following.followers);
          }
        });
    followers.forEach(follower -> follower.accept(notification));
  }

  boolean followsAnyResource() {
    return topics.keySet().stream().anyMatch(topic -> topic.kind() == Topic.Kind.RESOURCE);
  }
}
