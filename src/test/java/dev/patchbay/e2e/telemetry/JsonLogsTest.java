package dev.patchbay.e2e.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Sandbox;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** With the switch on, a log collector can read every line of stderr. */
class JsonLogsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void everyLineIsJsonWhoeverWroteIt() {
    Config config =
        new Config()
            .server("noisy", Config.command(List.of("sh", "-c", "echo 'say \"é\" {}' >&2")));
    Child gateway =
        sandbox.patchbay(config).env("LOG_FORMAT", "json").spawn("serve", "--port", "0");
    gateway.awaitStderr("listening on");
    gateway.awaitStderr("exited with code 0");
    gateway.handle().destroy();

    assertThat(gateway.finish().stderr().lines().map(Json::parse))
        .allSatisfy(
            entry -> assertThat(Instant.parse(entry.get("time").asText())).isAfter(Instant.EPOCH))
        .extracting(entry -> entry.get("level").asText() + " " + entry.get("message").asText())
        .contains("info [noisy] say \"é\" {}")
        .anyMatch(entry -> entry.startsWith("notice Patchbay is listening on http://"))
        .anyMatch(entry -> entry.startsWith("warn Server 'noisy'"))
        .noneMatch(entry -> entry.startsWith("debug"));
  }

  @Test
  void anUnknownFormatIsRefused() {
    Child.Exit exit = sandbox.patchbay().env("LOG_FORMAT", "xml").run("tools");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains("LOG_FORMAT is 'xml'. Use text or json.");
  }
}
