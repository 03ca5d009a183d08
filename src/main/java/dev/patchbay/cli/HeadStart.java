package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.io.StreamPipes;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The event loop and the store each take as long to load as the command line and the config take to
 * read, so other cores can do that meanwhile.
 */
final class HeadStart {
  private final Terminal terminal;
  private final FutureTask<EventLoop> loop = new FutureTask<>(EventLoop::start);
  private @Nullable Home home;
  private @Nullable Thread opening;

  HeadStart(Terminal terminal) {
    this.terminal = terminal;
  }

  void startLoop() {
    Logging.prepare(terminal.environment());
    StreamPipes.daemon("start", loop).start();
  }

  /** Any trouble is left for the command to meet. */
  void openStore() {
    try {
      if (opening == null) {
        Logging.prepare(terminal.environment());
        Store store = home().store();
        opening =
            StreamPipes.daemon(
                "store",
                () -> {
                  store.openEarly();
                  StreamPipes.daemon("cipher", store.vault()::loadEarly).start();
                });
        opening.start();
      }
    } catch (ConfigException | StoreException e) {
      // It is thrown again by the next call of home().
    }
  }

  Home home() {
    if (home == null) {
      home = Home.of(terminal);
    }
    return home;
  }

  /** Before the store is closed, as a connection that came after that would be left open. */
  void awaitStore() {
    try {
      if (opening != null) {
        opening.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  EventLoop loop() {
    loop.run();
    try {
      return loop.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
