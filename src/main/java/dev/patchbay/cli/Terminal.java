package dev.patchbay.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** What a command is given by whoever runs it. */
record Terminal(InputStream in, OutputStream out, Map<String, String> environment) {
  PrintWriter writer() {
    return new PrintWriter(out, true, StandardCharsets.UTF_8);
  }
}
