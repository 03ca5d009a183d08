package dev.patchbay.cli;

import dev.patchbay.endpoint.Door;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import java.util.ArrayList;
import java.util.List;

/** All that shares the HTTP port with the protocol. */
final class HttpSites {
  private HttpSites() {}

  /** The console comes last, as it takes every path that is left. */
  static List<Site> all(Sources sources, Engine engine, Gateway gateway, Door door) {
    List<Site> sites = new ArrayList<>(engine.telemetry().sites(gateway));
    sites.addAll(ConsoleWiring.sites(sources, engine, gateway, door));
    return sites;
  }
}
