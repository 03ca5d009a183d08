package dev.patchbay.config;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The certificates and keys that a config file points to. */
final class PemFiles {
  private PemFiles() {}

  static @Nullable Path named(Section section, String key, Path folder) {
    String name = section.text(key);
    Path file = name == null ? null : section.path(key, folder, name);
    if (file != null && !Files.isReadable(file)) {
      throw section.error(key, file + " cannot be read. Name a PEM file.");
    }
    return file;
  }
}
