package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Subscription;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A modern client's {@code subscriptions/listen}: acknowledged first, then tagged notifications.
 */
final class Listen {

  private final Gateway gateway;
  private final Exchange exchange;
  private final Set<Listen> open;
  private final Subscription subscription;
  private final List<FarListen> far = new ArrayList<>(0);

  /** What happens before the acknowledgement has to wait for it. */
  private @Nullable List<Message> early = new ArrayList<>();

  Listen(Gateway gateway, Exchange exchange, Set<Listen> open) {
    this.gateway = gateway;
    this.exchange = exchange;
    this.open = open;
    this.subscription = gateway.subscribe(exchange.identity, this::deliver);
  }

  void open(Caller caller) {
    Fields filter = exchange.request.params().fields("notifications");
    List<Topic> topics = topicsOf(filter);
    open.add(this);
    exchange.endless();
    exchange.cancellation().onCancel(reason -> close());
    Map<Topic, Future<Void>> following = new LinkedHashMap<>();
    topics.forEach(topic -> following.put(topic, subscription.follow(topic, caller)));
    Futures.allEnded(List.copyOf(following.values()))
        .compose(here -> followElsewhere(following))
        .compose(all -> gateway.describe(exchange.identity))
        .onSuccess(profile -> acknowledge(followLists(filter, profile.capabilities()), following))
        .onFailure(this::fail);
  }

  /**
   * Has other nodes follow what only they can. If one stops, this ends, and the client listens
   * anew.
   */
  private Future<Void> followElsewhere(Map<Topic, Future<Void>> following) {
    Map<String, List<Topic>> byNode = new HashMap<>();
    following.forEach(
        (topic, followed) -> {
          if (followed.cause() instanceof Elsewhere elsewhere && open.contains(this)) {
            byNode.computeIfAbsent(elsewhere.node, node -> new ArrayList<>()).add(topic);
          }
        });
    byNode.forEach(
        (node, topics) -> {
          FarListen part = new FarListen(this::deliver, this::end);
          far.add(part);
          topics.forEach(topic -> following.put(topic, part.follows(topic)));
          exchange.forward(
              node, exchange.request.withParam("notifications", filterOf(topics)), part);
        });
    return Futures.allEnded(List.copyOf(following.values()));
  }

  private static Fields filterOf(List<Topic> topics) {
    Fields filter = Fields.EMPTY;
    for (Topic.Kind kind : Topic.Kind.values()) {
      List<String> names =
          topics.stream().filter(topic -> topic.kind() == kind).map(Topic::name).toList();
      filter = names.isEmpty() ? filter : filter.with(kind.filter, Json.arrayOfText(names));
    }
    return filter;
  }

  private static List<Topic> topicsOf(Fields filter) {
    List<Topic> topics = new ArrayList<>();
    for (Topic.Kind kind : Topic.Kind.values()) {
      for (Json element : filter.elements(kind.filter)) {
        String name = element.text();
        if (name == null || topics.size() == Subscription.MAX_TOPICS) {
          throw RpcException.invalidParams(
              "\""
                  + kind.filter
                  + "\" must be a list of at most "
                  + Subscription.MAX_TOPICS
                  + " strings.");
        }
        topics.add(new Topic(kind, name));
      }
    }
    return topics;
  }

  private Fields followLists(Fields filter, Fields capabilities) {
    Fields agreed = Fields.EMPTY;
    for (ListKind kind : ListKind.values()) {
      if (open.contains(this)
          && filter.isTrue(kind.listenFlag())
          && capabilities.fields(kind.capability).isTrue("listChanged")) {
        subscription.follow(kind);
        agreed = agreed.with(kind.listenFlag(), Literal.TRUE);
      }
    }
    return agreed;
  }

  private void acknowledge(Fields lists, Map<Topic, Future<Void>> following) {
    List<Topic> followed =
        following.entrySet().stream()
            .filter(entry -> entry.getValue().succeeded())
            .map(Map.Entry::getKey)
            .toList();
    Fields agreed = lists.withDefaults(filterOf(followed));
    List<Message> held = early == null ? List.of() : early;
    early = null;
    Message acknowledgement =
        Message.notification(Method.LISTEN_ACKNOWLEDGED).withParam("notifications", agreed);
    if (exchange.send(tagged(acknowledgement))) {
      held.forEach(this::deliver);
    } else {
      fail(RpcException.invalidRequest("Listening needs text/event-stream in the Accept header."));
    }
  }

  private void deliver(Message notification) {
    if (early == null) {
      exchange.send(tagged(notification));
    } else if (early.size() < Subscription.MAX_TOPICS) {
      early.add(notification);
    }
  }

  private Message tagged(Message notification) {
    return notification.withMeta(notification.meta().with(Meta.SUBSCRIPTION_ID, exchange.id()));
  }

  /** Tells the client that the stream ends in good order. */
  void end() {
    close();
    Fields meta = Fields.of(Meta.SUBSCRIPTION_ID, exchange.id());
    exchange.answer(Message.result(ModernResults.COMPLETE.with("_meta", meta)), 200);
  }

  private void fail(Throwable failure) {
    close();
    exchange.fail(failure);
  }

  private void close() {
    open.remove(this);
    subscription.close();
    far.forEach(FarListen::close);
  }
}
