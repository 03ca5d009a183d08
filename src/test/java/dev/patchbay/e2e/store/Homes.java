package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** What the tests of the store ask of a home. */
final class Homes {
  static final String SECRET = "CANARY-at-rest";

  private Homes() {}

  static Config withTools(Mock... servers) {
    return Config.of(servers).set("builtinTools", true);
  }

  static Child.Exit succeed(Launch launch, String... command) {
    Child.Exit exit = launch.run(command);
    assertThat(exit.code()).as("%s", exit).isZero();
    return exit;
  }

  /** Gives what the command said. */
  static String fail(Launch launch, String... command) {
    Child.Exit exit = launch.run(command);
    assertThat(exit.code()).as("%s", exit).isEqualTo(1);
    return exit.stderr();
  }

  /** A server that serves only those who send {@link #SECRET}. */
  static Mock guarded(Sandbox sandbox) {
    return sandbox
        .mock("guarded")
        .kind(ServerKind.MODERN_HTTP)
        .option("requiredHeaders", Json.object("x-key", SECRET))
        .start();
  }

  static void add(Launch launch, Mock guarded) {
    succeed(
        launch, "server", "add", "guarded", "--url", guarded.url(), "--header", "X-Key: " + SECRET);
  }

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  static String bytes(Path file) throws IOException {
    return Files.readString(file, StandardCharsets.ISO_8859_1);
  }

  static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
