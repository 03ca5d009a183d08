package dev.patchbay.cli;

import dev.patchbay.console.Routes;

/** Puts the playground's pages together. */
final class PlaygroundWiring {
  private PlaygroundWiring() {}

  static void register(Routes routes, ConsoleParts console) {}
}
