package dev.patchbay.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Temporary folders for configs and logs, all under one that goes when the run ends. */
final class Scratch {
  private static Path root;

  private Scratch() {}

  static synchronized Path folder() throws IOException {
    if (root == null) {
      root = Files.createTempDirectory("patchbay-bench");
    }
    return Files.createTempDirectory(root, "");
  }

  static synchronized void deleteAll() {
    if (root == null) {
      return;
    }
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
