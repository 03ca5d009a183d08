package dev.patchbay.cli;

import dev.patchbay.endpoint.Door;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import java.util.List;

/** Puts the console and the JSON API together. */
final class ConsoleWiring {
  private ConsoleWiring() {}

  static List<Site> sites(Sources sources, Engine engine, Gateway gateway, Door door) {
    return List.of();
  }

  /** Runs once the port is open, on a thread that may block. */
  static void announce(Engine engine, String url) {}
}
