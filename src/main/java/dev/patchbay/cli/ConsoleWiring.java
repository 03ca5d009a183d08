package dev.patchbay.cli;

import dev.patchbay.admin.Accounts;
import dev.patchbay.admin.Running;
import dev.patchbay.admin.WorkspaceAdmin;
import dev.patchbay.clients.GatewayEntry;
import dev.patchbay.config.ConfigException;
import dev.patchbay.console.ConsoleSite;
import dev.patchbay.console.Routes;
import dev.patchbay.console.Sessions;
import dev.patchbay.console.Tickets;
import dev.patchbay.console.access.ClientPages;
import dev.patchbay.console.access.ConnectionPages;
import dev.patchbay.console.access.WorkspacePages;
import dev.patchbay.console.servers.AddPages;
import dev.patchbay.console.servers.ServerPages;
import dev.patchbay.console.servers.SettingsForms;
import dev.patchbay.console.signin.OperatorLinks;
import dev.patchbay.console.signin.ProviderPages;
import dev.patchbay.console.signin.SignInPages;
import dev.patchbay.endpoint.Door;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import io.vertx.core.Context;
import java.io.IOException;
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
      engine.authorizer().linkTo(baseUrl);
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
    new ProviderPages(sessions, engine.web(), engine::config).register(routes);
    registerAdministration(routes, console, sessions);
    WorkbenchWiring.register(routes, console);
    PlaygroundWiring.register(routes, console);
    return routes;
  }

  private static void registerAdministration(
      Routes routes, ConsoleParts console, Sessions sessions) {
    Engine engine = console.engine();
    Home home = engine.home();
    Running running = console.running();
    new ServerPages(console.watch(), console.servers()).register(routes);
    new SettingsForms(console.servers()).register(routes);
    new AddPages(console.servers(), console::registry).register(routes);
    new ClientPages(console.keys(), console.door(), launcher(console.sources())).register(routes);
    new ConnectionPages(
            new Accounts(running, engine.authorizer()),
            new Tickets(home.store(), home.vault()),
            running.changes())
        .register(routes);
    new WorkspacePages(new WorkspaceAdmin(running, home.workspaces()), sessions).register(routes);
  }

  private static GatewayEntry launcher(Sources sources) {
    try {
      return GatewayEntry.of(sources.terminal.home(), sources.config.file(), null);
    } catch (IOException | ConfigException startedWithoutLauncher) {
      return GatewayEntry.ON_PATH;
    }
  }
}
