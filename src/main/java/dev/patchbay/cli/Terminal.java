package dev.patchbay.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;

/** What a command is given by whoever runs it. */
record Terminal(InputStream in, OutputStream out, Map<String, String> environment) {
  PrintWriter writer() {
    return new PrintWriter(out, true, StandardCharsets.UTF_8);
  }

  /** The folder of the default config and the store. */
  Path home() {
    String home = environment.getOrDefault("PATCHBAY_HOME", "");
    return home.isEmpty() ? userHome().resolve(".patchbay") : Path.of(home).toAbsolutePath();
  }

  Path userHome() {
    return Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
  }

  /** Without the control characters by which others' text could drive the terminal. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
