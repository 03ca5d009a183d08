package dev.patchbay.conformance;

import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The official MCP conformance suite, for the latest revision of one era. */
record Suite(Sandbox sandbox, Era era) {
  private static final Path PACKAGE =
      Checkout.NODE_PROJECT.resolve("node_modules/@modelcontextprotocol/conformance");
  private static final Duration LIMIT = Duration.ofMinutes(5);

  /** The scenarios that the revision requires of a "server" or a "client". */
  List<String> required(String role) throws IOException {
    String item = "  - ";
    return Files.readAllLines(PACKAGE.resolve("requirements/" + era.version() + ".yaml")).stream()
        .dropWhile(line -> !line.equals(role + ":"))
        .skip(1)
        .takeWhile(line -> line.startsWith(item))
        .map(line -> line.substring(item.length()))
        .toList();
  }

  /** Runs all the revision's server scenarios, the unscored ones too. */
  List<Outcome> testServer(URI url) throws IOException {
    return run("server", "--url", url.toString(), "--requirements", era.version());
  }

  /** Runs a client scenario, in which Patchbay relays for a stdio client of {@code clientEra}. */
  Outcome testClient(String scenario, Era clientEra) throws IOException {
    // A shell runs this. Relative paths keep the checkout's own, which may need quoting, out of it.
    String driver =
        "node src/test/node/conformance/driver/main.js %s ./patchbay"
            .formatted(Fixture.flagValue(clientEra));
    List<String> arguments =
        new ArrayList<>(List.of("client", "--command", driver, "--scenario", scenario));
    // Those of extensions and of older revisions run only if no revision is named.
    if (!scenario.matches("auth/(client-credentials|2025-03-26)-.*")) {
      arguments.addAll(List.of("--spec-version", era.version()));
    }
    return run(arguments.toArray(String[]::new)).get(0);
  }

  private List<Outcome> run(String... arguments) throws IOException {
    Path results = sandbox.newFolder();
    List<String> command = new ArrayList<>();
    command.addAll(List.of(Checkout.program("node"), PACKAGE.resolve("dist/index.js").toString()));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--output-dir", results.toString()));

    ProcessBuilder process = new ProcessBuilder(command).directory(Checkout.ROOT.toFile());
    process.environment().clear();
    process.environment().putAll(sandbox.patchbay().environment());
    Child.Exit exit = sandbox.start(process).finish(LIMIT);

    List<Outcome> outcomes = new ArrayList<>();
    try (Stream<Path> files = Files.walk(results)) {
      for (Path checks : files.filter(file -> file.endsWith("checks.json")).sorted().toList()) {
        outcomes.add(Outcome.read(checks.getParent()));
      }
    }
    if (outcomes.isEmpty()) {
      throw new AssertionError("The suite ran no scenario: " + exit);
    }
    return outcomes;
  }
}
