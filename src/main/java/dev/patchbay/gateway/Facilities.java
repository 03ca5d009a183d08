package dev.patchbay.gateway;

import dev.patchbay.config.Config;
import dev.patchbay.protocol.Identity;
import dev.patchbay.upstream.Transports;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the servers of one gateway have in common. */
record Facilities(
    Transports transports,
    Supplier<Config> config,
    Memory memory,
    Recall recall,
    List<Monitor> monitors,
    @Nullable Tracer tracer,
    Isolation isolation,
    Tasks tasks,
    ListChanges listChanges) {
  static Facilities of(
      Transports transports,
      Supplier<Config> config,
      Memory memory,
      Recall recall,
      Observers observers) {
    return new Facilities(
        transports,
        config,
        memory,
        recall,
        observers.monitors(),
        observers.tracer(),
        new Isolation(transports, () -> config.get().limits()),
        new Tasks(),
        new ListChanges(() -> config.get().activeWorkspace()));
  }

  Vertx vertx() {
    return transports.vertx();
  }

  String workspaceOf(Identity client) {
    return Objects.requireNonNullElse(client.workspace(), config.get().activeWorkspace());
  }
}
