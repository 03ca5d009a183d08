package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.io.StreamPipes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Reads the config again when its file changes. It polls, because file events miss what editors and
 * deployments do: rename over the file, delete and write it, or swap a symlink above it.
 */
final class ConfigWatcher {
  private static final long POLL_MILLIS = 250;
  private static final String MISSING = "";

  private final Path file;
  private String applied;

  /** Make this before the first read, so that no save can fall between the two. */
  ConfigWatcher(Path file) {
    this.file = file;
    this.applied = stamp();
  }

  void start(Supplier<Config> read, Consumer<Config> onChange) {
    StreamPipes.daemon("config-watcher", () -> watch(read, onChange)).start();
  }

  /** A change counts once it has held still for a poll, which a half-written file does not. */
  private void watch(Supplier<Config> read, Consumer<Config> onChange) {
    String previous = applied;
    while (true) {
      try {
        Thread.sleep(POLL_MILLIS);
        String current = stamp();
        boolean settled = current.equals(previous);
        previous = current;
        if (settled && !current.equals(applied) && !current.equals(MISSING)) {
          applied = current;
          onChange.accept(read.get());
        }
      } catch (RuntimeException e) {
        LoggerFactory.getLogger(ConfigWatcher.class)
            .error("{} The config in use stays.", e.getMessage());
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private String stamp() {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.isRegularFile()
          ? attributes.fileKey()
              + " "
              + attributes.size()
              + " "
              + attributes.lastModifiedTime().toMillis()
          : MISSING;
    } catch (IOException e) {
      return MISSING;
    }
  }
}
