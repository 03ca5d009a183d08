package dev.patchbay.cli;

import dev.patchbay.console.Routes;
import dev.patchbay.console.playground.ChatPages;
import dev.patchbay.console.playground.ProviderPages;
import dev.patchbay.playground.Providers;
import dev.patchbay.playground.Services;

/** Puts the playground's pages together. */
final class PlaygroundWiring {
  private PlaygroundWiring() {}

  static void register(Routes routes, ConsoleParts console) {
    Providers providers = console.parts().providers();
    Services services =
        new Services(
            console.engine().home().store(),
            providers,
            console.gateway(),
            console.loop(),
            console.parts().toolFinder());
    new ChatPages(services).register(routes);
    new ProviderPages(providers).register(routes);
  }
}
