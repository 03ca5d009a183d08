package dev.patchbay.e2e.telemetry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What Prometheus and a load balancer learn. */
@Tag("node")
class MetricsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static List<String> scrape(Patchbay gateway, String key) {
    Exchange response =
        gateway
            .http("/metrics")
            .header("Authorization", key == null ? null : "Bearer " + key)
            .send("GET");
    assertThat(response.status()).isEqualTo(200);
    assertThat(response.header("Content-Type")).startsWith("text/plain; version=0.0.4");
    return response.body().lines().toList();
  }

  @Test
  void callsAreCountedByServerAndOutcomeButNeverByWhatAClientNames() {
    String name = "a\"b\\c";
    Config config =
        new Config()
            .server(name, sandbox.mock("mock").start().entry().put("prefix", "mock"))
            .server("broken", Config.command(List.of("no-such-program")));
    Patchbay gateway = sandbox.patchbay(config).serve();
    Client client = gateway.connect(Era.MODERN);
    client.callTool("mock__echo").result();
    client.callTool("mock__echo").result();
    client.callTool("made_up").error();

    String labels = "server=\"a\\\"b\\\\c\",workspace=\"default\"";
    assertThat(scrape(gateway, null))
        .contains(
            "patchbay_calls_total{method=\"tools/call\",outcome=\"ok\"} 2.0",
            "patchbay_calls_total{method=\"tools/call\",outcome=\"refused\"} 1.0",
            "patchbay_call_duration_seconds_bucket{method=\"tools/call\",le=\"+Inf\"} 3",
            "patchbay_server_calls_total{outcome=\"ok\"," + labels + "} 2.0",
            "patchbay_server_call_duration_seconds_count{" + labels + "} 2",
            "patchbay_server_state{server=\"broken\",state=\"connected\",workspace=\"default\"} 0.0",
            "patchbay_calls_in_flight 0.0")
        .anyMatch(line -> line.startsWith("jvm_memory_used_bytes"))
        .noneMatch(line -> line.contains("made_up"));
  }

  @Test
  void aKeyIsNeededWhereTheProtocolNeedsOneAndShowsOnlyItsOwnServers() {
    Mock hidden = sandbox.mock("hidden").start();
    Launch launch =
        sandbox.patchbay(
            Config.of(sandbox.mock("mine").start())
                .set(
                    "workspaces",
                    Map.of("other", Map.of("mcpServers", Map.of("hidden", hidden.entry())))));
    String key = launch.succeed("key", "create");
    String narrow = launch.succeed("key", "create", "--tools", "mine__echo");
    String other = launch.succeed("key", "create", "--workspace", "other");
    Patchbay gateway = launch.options("--public-listing").serve();
    gateway.connect(Era.MODERN, other).callTool("hidden__echo").result();

    assertThat(gateway.http("/metrics").send("GET").status()).isEqualTo(401);
    assertThat(gateway.http("/ready").send("GET").status()).isEqualTo(200);
    assertThat(String.join("\n", scrape(gateway, key)))
        .contains("server=\"mine\"")
        .doesNotContain("hidden", "\"other\"");
    assertThat(scrape(gateway, narrow))
        .contains("patchbay_calls_total{method=\"tools/call\",outcome=\"ok\"} 1.0")
        .noneMatch(line -> line.contains("server=\""));
  }

  @Test
  void aBridgeCountsItsCallsToo() {
    Patchbay bridge = sandbox.patchbay().bridgeTo(sandbox.mock("mock").start()).serve();
    bridge.connect(Era.LEGACY).callTool("echo").result();

    assertThat(scrape(bridge, null))
        .anyMatch(line -> line.matches("patchbay_server_calls_total\\{outcome=\"ok\".* 1.0"));
  }

  @Test
  void readinessFailsWhileCallsAreStillServed() {
    Patchbay gateway =
        sandbox
            .patchbay(Config.of(sandbox.mock("mock").start()).limit("unreadySeconds", 600))
            .serve();
    Client client = gateway.connect(Era.MODERN);
    assertThat(gateway.http("/ready").send("GET").body()).isEqualTo("{\"status\":\"ready\"}");

    gateway.process().handle().destroy();

    Wait.until("/ready to fail", () -> gateway.http("/ready").send("GET").status() == 503);
    assertThat(client.callTool("mock__echo", "text", "still here").toolText())
        .isEqualTo("still here");
  }

  @Test
  void theStopFollowsOnceTheBalancerHasHadItsTime() {
    Patchbay gateway = sandbox.patchbay(new Config().limit("unreadySeconds", 0.1)).serve();
    assertThat(gateway.http("/ready").send("GET").status()).isEqualTo(200);

    gateway.process().handle().destroy();

    assertThat(gateway.process().finish().code()).isZero();
  }
}
