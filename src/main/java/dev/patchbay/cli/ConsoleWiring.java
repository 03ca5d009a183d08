package dev.patchbay.cli;

import dev.patchbay.console.ConsoleSite;
import dev.patchbay.console.Routes;
import dev.patchbay.console.Sessions;
import dev.patchbay.console.Tickets;
import dev.patchbay.console.signin.OperatorLinks;
import dev.patchbay.console.signin.SignInPages;
import dev.patchbay.endpoint.Door;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import io.vertx.core.Context;
import java.util.List;

/** Puts the console together. A bridge has none. */
final class ConsoleWiring {
  private ConsoleWiring() {}

  /** Call on the event loop. */
  static List<Site> sites(Sources sources, Engine engine, Gateway gateway, Door door) {
    Parts parts = engine.parts();
    if (parts == null) {
      return List.of();
    }
    Context loop = gateway.vertx().getOrCreateContext();
    return List.of(
        new ConsoleSite(
            loop, () -> routes(new ConsoleParts(sources, engine, parts, gateway, loop, door))));
  }

  /** Runs once the port is open, on a thread that may block. */
  static void announce(Engine engine, String url) {
    if (engine.parts() != null) {
      String baseUrl =
          engine
              .config()
              .settings()
              .hosting()
              .publicBase()
              .orElse(url.replaceFirst("//(0\\.0\\.0\\.0|\\[::]):", "//127.0.0.1:"));
      System.err.println("Open the console at " + links(engine.home()).atStart(baseUrl));
    }
  }

  static OperatorLinks links(Home home) {
    return new OperatorLinks(new Tickets(home.store(), home.vault()));
  }

  private static Routes routes(ConsoleParts console) {
    Door door = console.door();
    Engine engine = console.engine();
    Sessions sessions = new Sessions(engine.home().store(), door.access(), engine::config);
    Routes routes = Routes.create(console.loop(), sessions, door.nodes());
    new SignInPages(sessions, links(engine.home()), door.access(), console.loop(), engine::config)
        .register(routes);
    WorkbenchWiring.register(routes, console);
    PlaygroundWiring.register(routes, console);
    return routes;
  }
}
