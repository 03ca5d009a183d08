package dev.patchbay.cli;

import dev.patchbay.endpoint.Door;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import java.util.ArrayList;
import java.util.List;

/** All that shares the HTTP port with the protocol. */
final class HttpSites {
  private HttpSites() {}

  /** Call on the event loop. */
  static List<Site> all(Sources sources, Engine engine, Gateway gateway, Door door) {
    List<Site> sites = new ArrayList<>(engine.telemetry().sites(gateway));
    sites.addAll(ApiWiring.sites(sources, engine, gateway, door));
    sites.addAll(ConsoleWiring.sites(sources, engine, gateway, door));
    return sites;
  }
}
