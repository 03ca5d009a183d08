package dev.patchbay.gateway;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.upstream.Scope;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Tells the clients that want to know when a list of their workspace changes. */
final class ListChanges {
  private final Supplier<String> activeWorkspace;
  private final Map<String, Map<Consumer<Message>, Identity>> listeners = new HashMap<>();

  ListChanges(Supplier<String> activeWorkspace) {
    this.activeWorkspace = activeWorkspace;
  }

  void add(ListKind kind, Identity client, Consumer<Message> listener) {
    listeners
        .computeIfAbsent(kind.changed(), method -> new LinkedHashMap<>())
        .put(listener, client);
  }

  void remove(Consumer<Message> listener) {
    listeners.values().forEach(ofOneKind -> ofOneKind.remove(listener));
  }

  void publish(Scope scope, ListKind kind) {
    tell(kind.changed(), client -> isIn(scope, client));
  }

  /** Whether anyone there is listening. */
  boolean reaches(Scope scope) {
    return listeners.values().stream()
        .flatMap(ofOneKind -> ofOneKind.values().stream())
        .anyMatch(client -> isIn(scope, client));
  }

  private boolean isIn(Scope scope, Identity client) {
    return scope
            .workspace()
            .equals(Objects.requireNonNullElseGet(client.workspace(), activeWorkspace))
        && (scope.user() == null || client.user().equals(scope.user()));
  }

  /** Every list has changed for those who follow the active workspace. */
  void publishSwitch() {
    List.copyOf(listeners.keySet())
        .forEach(method -> tell(method, client -> client.workspace() == null));
  }

  private void tell(String method, Predicate<Identity> concerned) {
    Message notification = Message.notification(method);
    listeners.getOrDefault(method, Map.of()).entrySet().stream()
        .filter(listener -> concerned.test(listener.getValue()))
        .map(Map.Entry::getKey)
        .toList()
        .forEach(listener -> listener.accept(notification));
  }
}
