package dev.patchbay.cli;

import dev.patchbay.api.ActivityHandlers;
import dev.patchbay.api.Api;
import dev.patchbay.api.ApiSite;
import dev.patchbay.api.DocumentHandlers;
import dev.patchbay.api.KeyHandlers;
import dev.patchbay.api.NotificationHandlers;
import dev.patchbay.api.ProviderHandlers;
import dev.patchbay.api.ServerHandlers;
import dev.patchbay.api.ToolHandlers;
import dev.patchbay.endpoint.Door;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.store.Store;
import io.vertx.core.Context;
import java.io.IOException;
import java.util.List;

/** Puts the JSON API together, from the services that the console's pages use. */
final class ApiWiring {
  private ApiWiring() {}

  static List<Site> sites(Sources sources, Engine engine, Gateway gateway, Door door) {
    Parts parts = engine.parts();
    Context loop = gateway.vertx().getOrCreateContext();
    return parts == null
        ? List.of()
        : List.of(
            new ApiSite(
                loop, () -> of(new ConsoleParts(sources, engine, parts, gateway, loop, door))));
  }

  private static Api of(ConsoleParts console) throws IOException {
    Parts parts = console.parts();
    Store store = console.engine().home().store();
    return new Api(
        console.loop(),
        console.engine()::config,
        console.door().nodes(),
        List.of(
            new KeyHandlers(console.keys()),
            new ServerHandlers(console.servers(), console.watch(), console::registry),
            new ToolHandlers(console.gateway(), console.loop(), parts.toolFinder()),
            new ActivityHandlers(store),
            new NotificationHandlers(store, parts.notifier()),
            new DocumentHandlers(parts.library()),
            new ProviderHandlers(parts.providers())));
  }
}
