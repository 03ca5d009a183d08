package dev.patchbay.cli;

import dev.patchbay.admin.KeyAdmin;
import dev.patchbay.admin.Running;
import dev.patchbay.admin.ServerAdmin;
import dev.patchbay.admin.ServerWatch;
import dev.patchbay.config.Settings;
import dev.patchbay.endpoint.Door;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.registry.Registry;
import io.vertx.core.Context;

/** What the console's pages are made of. The gateway may be used only on the loop. */
record ConsoleParts(
    Sources sources, Engine engine, Parts parts, Gateway gateway, Context loop, Door door) {

  Running running() {
    return new Running(gateway, loop, parts.changes());
  }

  ServerAdmin servers() {
    return new ServerAdmin(running(), engine.home().servers(), sources.terminal.environment());
  }

  ServerWatch watch() {
    return new ServerWatch(running(), parts.catalogs());
  }

  KeyAdmin keys() {
    return new KeyAdmin(running(), engine.home().keys());
  }

  /** The one that the config names now. */
  Registry registry() {
    Settings settings = engine.config().settings();
    return new Registry(
        engine.web(), settings.registry(), settings.egress(), sources.terminal.environment());
  }
}
