package dev.patchbay.gateway;

import dev.patchbay.config.Config;
import dev.patchbay.upstream.Transports;
import io.vertx.core.Vertx;
import java.util.function.Supplier;

/** What the servers of one gateway have in common. */
record Facilities(
    Transports transports,
    Supplier<Config> config,
    Isolation isolation,
    Tasks tasks,
    ListChanges listChanges) {

  static Facilities of(Transports transports, Supplier<Config> config) {
    Isolation isolation = new Isolation(transports, () -> config.get().limits());
    return new Facilities(transports, config, isolation, new Tasks(), new ListChanges());
  }

  Vertx vertx() {
    return transports.vertx();
  }
}
