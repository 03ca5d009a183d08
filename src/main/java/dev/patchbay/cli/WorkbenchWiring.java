package dev.patchbay.cli;

import dev.patchbay.console.Routes;

/** Puts the pages for the overview, tools, activity, notifications and library together. */
final class WorkbenchWiring {
  private WorkbenchWiring() {}

  static void register(Routes routes, ConsoleParts console) {}
}
