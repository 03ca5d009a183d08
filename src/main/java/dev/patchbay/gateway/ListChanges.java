package dev.patchbay.gateway;

import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Tells the clients that want to know when a list changes. */
final class ListChanges {
  private final Map<String, Set<Consumer<Message>>> listeners = new HashMap<>();

  void add(ListKind kind, Consumer<Message> listener) {
    listeners.computeIfAbsent(kind.changed(), method -> new LinkedHashSet<>()).add(listener);
  }

  void remove(Consumer<Message> listener) {
    listeners.values().forEach(ofOneKind -> ofOneKind.remove(listener));
  }

  void publish(ListKind kind) {
    Message notification = Message.notification(kind.changed());
    List.copyOf(listeners.getOrDefault(kind.changed(), Set.of()))
        .forEach(listener -> listener.accept(notification));
  }
}
