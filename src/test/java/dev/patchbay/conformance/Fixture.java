package dev.patchbay.conformance;

import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Sandbox;
import java.net.URI;
import java.util.List;
import java.util.Locale;

/** The server that the suite's scenarios describe, speaking one era, and the ways to reach it. */
record Fixture(Sandbox sandbox, Era era) {
  private static final String SCRIPT =
      Checkout.NODE_PROJECT.resolve("conformance/fixture/main.js").toString();

  /** How the fixture and the driver spell an era on their command lines. */
  static String flagValue(Era era) {
    return era.name().toLowerCase(Locale.ROOT);
  }

  URI serveAlone() {
    ProcessBuilder process = new ProcessBuilder(node(), SCRIPT, "--era", flagValue(era), "--http");
    return URI.create(sandbox.start(process).awaitStderr("listening on (\\S+)").group(1));
  }

  URI serveBehindGateway() {
    List<String> args = List.of(SCRIPT, "--era", flagValue(era));
    Config config =
        settings().server("fixture", Json.object("command", node(), "args", args, "prefix", ""));
    return sandbox.patchbay(config).serve().url();
  }

  URI serveBehindBridge() {
    return sandbox
        .patchbay(settings())
        .options("--", node(), SCRIPT, "--era", flagValue(era))
        .serve()
        .url();
  }

  /** Some scenarios walk away from a question, which by default holds a legacy server for 30 s. */
  private static Config settings() {
    return new Config().limit("turnSeconds", 0.05);
  }

  private static String node() {
    return Checkout.program("node");
  }
}
