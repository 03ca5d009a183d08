package dev.patchbay.cli;

import java.io.IOException;
import java.util.concurrent.Callable;

/** A command that works on the store alone, and starts no event loop. */
abstract class HomeCommand implements Callable<Integer> {
  final Sources sources;

  HomeCommand(Sources sources) {
    this.sources = sources;
  }

  @Override
  public final Integer call() throws IOException {
    Logging.configure(sources.terminal.environment(), "warn");
    try (Home home = sources.headStart.home()) {
      run(home);
      sources.headStart.awaitStore();
      return Main.DONE;
    }
  }

  abstract void run(Home home) throws IOException;

  /** Tells the person what was done. Stdout is kept for what a program would read. */
  static void say(String message) {
    System.err.println(message);
  }
}
