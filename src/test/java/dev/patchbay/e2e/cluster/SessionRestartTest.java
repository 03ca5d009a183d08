package dev.patchbay.e2e.cluster;

import static dev.patchbay.e2e.cluster.Steps.logLevelsOf;
import static dev.patchbay.e2e.cluster.Steps.resume;
import static dev.patchbay.e2e.cluster.Steps.statusOfPing;
import static dev.patchbay.e2e.cluster.Steps.updatesOf;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.net.URI;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A legacy session outlasts the process that opened it, on one node with SQLite. */
@Tag("node")
class SessionRestartTest {
  private static final String URI = "test://followed";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aSessionIsAllThereAfterACrashAndAnEndedOneIsNot() {
    Mock modern = sandbox.mock("modern").era(MODERN).start();
    Mock legacy = sandbox.mock("legacy").resources(URI, "test://dropped").start();
    Launch launch = sandbox.patchbay(Config.of(modern, legacy));
    String key = launch.succeed("key", "create");
    String othersKey = launch.succeed("key", "create");
    Patchbay first = launch.serve();
    JsonNode large = object("padding", "x".repeat(5000));
    Client full =
        bearing(key, first).version("2025-06-18").capability("sampling", object()).connect();
    Client wordy = bearing(key, first).capability("experimental", large).connect();
    Client ended = bearing(key, first).connect();
    full.request("logging/setLevel", "level", "warning").result();
    full.request("resources/subscribe", "uri", URI).result();
    full.request("resources/subscribe", "uri", "test://dropped").result();
    full.request("resources/unsubscribe", "uri", "test://dropped").result();
    assertThat(ended.http("DELETE").status()).isEqualTo(200);

    first.process().kill();
    Patchbay second = launch.serve();

    Client again = resume(full, bearing(key, second));
    assertThat(statusOfPing(resume(full, bearing(othersKey, second)))).isEqualTo(404);
    assertThat(statusOfPing(resume(ended, bearing(key, second)))).isEqualTo(404);
    assertThat(again.callTool("modern__capabilities").toolJson())
        .isEqualTo(object("sampling", object()));
    assertThat(again.sendRaw("[" + Request.of("ping").id(1) + "]").errorMessage())
        .contains("Batches ended");
    assertThat(logLevelsOf(again, "legacy")).containsExactly("error");
    assertThat(resume(wordy, bearing(key, second)).callTool("modern__capabilities").toolJson())
        .isEqualTo(object("experimental", large));
    Exchange stream = again.http("GET");
    assertThat(stream.status()).isEqualTo(200);
    again.callTool("legacy__touch", "uri", "test://dropped").result();
    again.callTool("legacy__touch", "uri", URI).result();
    assertThat(updatesOf(stream, URI)).containsExactly(URI);
  }

  @Test
  void aHandshakeStoresNothingAndSurvivesAllTheSameUntilItExpires() {
    Launch launch = sandbox.patchbay(new Config());
    Patchbay first = launch.serve();
    Client kept = first.connect(LEGACY);
    Client expired = first.connect(LEGACY);
    first.process().close();
    assertThat(launch.home().resolve("patchbay.db")).doesNotExist();

    Patchbay second = launch.serve();
    assertThat(statusOfPing(resume(kept, second.client(LEGACY)))).isEqualTo(200);
    Sandbox.write(launch.configFile(), new Config().limit("sessionIdleSeconds", 1).toString());
    Wait.eventually(() -> assertThat(second.health().get("sessions").asInt()).isZero());

    assertThat(statusOfPing(resume(kept, second.client(LEGACY)))).isEqualTo(404);
    assertThat(statusOfPing(resume(expired, second.client(LEGACY)))).isEqualTo(404);
  }

  private static Client bearing(String key, Patchbay gateway) {
    return gateway.client(LEGACY).header("Authorization", "Bearer " + key);
  }
}
