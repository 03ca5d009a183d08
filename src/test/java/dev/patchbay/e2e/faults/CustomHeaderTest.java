package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A header that cannot be sent as written is a mistake in the config, and nothing is sent. */
@Tag("node")
class CustomHeaderTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String SECRET = "CANARY123";

  private static Mock server;

  @BeforeAll
  static void start() {
    server = sandbox.mock("remote").kind(ServerKind.LEGACY_HTTP).start();
  }

  static Stream<JsonNode> badHeaders() {
    return Stream.of(
        object("Bad Name", SECRET),
        object("Authorization: Bearer " + SECRET, ""),
        object("Content-Length", SECRET),
        object("X-Key", "${TWO_LINES}"),
        object("X-Key", SECRET + "☃"),
        object("X-Key", SECRET.repeat(1000)));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("badHeaders")
  void inTheFileItIsRefusedWithoutBeingQuoted(JsonNode headers) {
    Launch launch = sandbox.patchbay(new Config().server(server, "headers", headers));

    assertRefused(launch.env("TWO_LINES", SECRET + "\r\nX-Other: 1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {SECRET, "X-Key: " + SECRET + "\nX-Other: 1"})
  void onTheCommandLineItIsRefusedWithoutBeingQuoted(String header) {
    assertRefused(sandbox.patchbay().bridgeTo(server).options("--header", header));
  }

  private static void assertRefused(Launch launch) {
    Child.Exit exit = launch.run("tools");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).containsIgnoringCase("header").doesNotContain(SECRET);
    assertThat(server.journal().events("message")).isEmpty();
  }
}
