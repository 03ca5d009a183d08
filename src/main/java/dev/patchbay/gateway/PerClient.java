package dev.patchbay.gateway;

import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Session;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * State that each session has for itself until it ends. Callers without one share it with all who
 * bear their identity.
 */
final class PerClient<T> {
  private final Supplier<T> create;
  private final Consumer<T> dispose;
  private final Map<String, T> byIdentity = new HashMap<>();
  private final Map<Session, T> bySession = new HashMap<>();

  PerClient(Supplier<T> create) {
    this(create, state -> {});
  }

  PerClient(Supplier<T> create, Consumer<T> dispose) {
    this.create = create;
    this.dispose = dispose;
  }

  T of(Identity identity) {
    return byIdentity.computeIfAbsent(identity.id(), id -> create.get());
  }

  T of(Caller caller) {
    Session session = caller.session();
    if (session == null) {
      return of(caller.identity());
    }
    T known = bySession.get(session);
    if (known != null) {
      return known;
    }
    T state = create.get();
    bySession.put(session, state);
    session.onEnd(
        () -> {
          bySession.remove(session);
          dispose.accept(state);
        });
    return state;
  }
}
