package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Gives every Patchbay a store, as a user's has, and in it the one key that all clients send. */
final class Homes {
  private static final String STORE = "patchbay.db";

  private static Path original;
  private static String key;

  private Homes() {}

  static synchronized String key() throws IOException {
    if (key == null) {
      original = Scratch.folder();
      key = newKey(original, "bench");
    }
    return key;
  }

  static String newKey(Path home, String user) throws IOException {
    return Patchbay.run(home, "off", List.of("key", "create", "--user", user))
        .lines()
        .filter(line -> line.matches("\\S{32,}"))
        .findFirst()
        .orElseThrow(() -> new Failure("'key create' printed no key"));
  }

  /** A home that has a store keeps it. */
  static synchronized void furnish(Path home) throws IOException {
    key();
    if (!Files.exists(home.resolve(STORE))) {
      Files.copy(original.resolve(STORE), home.resolve(STORE));
    }
  }
}
