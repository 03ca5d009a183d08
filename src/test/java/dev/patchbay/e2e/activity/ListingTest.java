package dev.patchbay.e2e.activity;

import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The calls of one gateway, read while it runs. */
@Tag("node")
class ListingTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String ESCAPE = "no\u001b[2Jsuch";

  private static Reports reports;

  @BeforeAll
  static void makeCalls() {
    Mock files = sandbox.mock("files").prompts("greet").resources("file:///a").start();
    Mock mail = sandbox.mock("mail").start();
    Launch launch =
        sandbox.patchbay(
            Config.of(files, mail)
                .set(
                    "workspaces",
                    object("lab", object("mcpServers", object("mail", mail.entry())))));
    String ci = launch.run("key", "create", "--user", "ci").stdout().strip();
    String lab = launch.run("key", "create", "--workspace", "lab").stdout().strip();
    Patchbay patchbay = launch.serve();
    connect(patchbay, lab).callTool("mail__count").result();
    Client client = connect(patchbay, ci);
    client.callTool("files__echo", "text", "x".repeat(1000)).result();
    client.callTool("files__fail").result();
    client.callTool("mail__sleep", "ms", 30).result();
    client.callTool("mail__error", "code", -32000).error();
    client.getPrompt("files__greet").result();
    client.readResource("file:///a").result();
    client.callTool(ESCAPE).error();
    reports = new Reports(launch);
    Wait.eventually(() -> assertThat(reports.json("")).hasSize(7));
  }

  private static Client connect(Patchbay patchbay, String key) {
    return patchbay.client(Era.LEGACY).header("Authorization", "Bearer " + key).connect();
  }

  @Test
  void everyCallHasARowInTheOrderInWhichTheyEnded() {
    JsonNode rows = reports.json("--payloads");

    assertThat(each(rows, "item"))
        .containsExactly("echo", "fail", "sleep", "error", "greet", "file:///a", ESCAPE);
    assertThat(each(rows, "server"))
        .containsExactly("files", "files", "mail", "mail", "files", "files", "");
    assertThat(each(rows, "outcome"))
        .containsExactly("ok", "tool_error", "ok", "error", "ok", "ok", "refused");
    assertThat(each(rows, "kind")).containsSequence("tool", "prompt", "resource");
    assertThat(each(rows, "user")).containsOnly("ci");
    assertThat(rows.get(0).get("requestBytes").asInt()).isBetween(1000, 1200);
    assertThat(rows.get(0).get("responseBytes").asInt()).isBetween(1000, 1200);
    assertThat(rows.get(2).get("durationMs").asDouble()).isPositive();
    assertThat(rows.findValues("request")).as("payloads are off by default").isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "--server mail --user ci --since 1h, sleep error",
    "--outcome tool_error, fail",
    "--item file:///a, file:///a",
    "--server files --limit 2, greet file:///a",
    "--workspace lab, count",
    "--user nobody, ''",
    "--since 2999-01-01, ''"
  })
  void filtersNarrowTheList(String options, String items) {
    assertThat(String.join(" ", each(reports.json(options), "item"))).isEqualTo(items);
  }

  @Test
  void aCallersTextCannotDriveTheTerminal() {
    assertThat(reports.text("")).contains("OUTCOME", "no [2Jsuch").doesNotContain("\u001b");
  }

  @Test
  void statsGiveCallsAndErrorRatesOfServersAndOfTools() {
    JsonNode servers = reports.json("stats");
    JsonNode tools = reports.json("stats --by tool --server files --period 24h");

    assertThat(each(servers, "server")).containsExactly("files", "mail", "");
    assertThat(each(servers, "calls")).containsExactly("4", "2", "1");
    assertThat(servers.findValues("errorRate"))
        .map(JsonNode::asDouble)
        .containsExactly(0.25, 0.5, 1.0);
    assertThat(each(tools, "item")).containsExactly("echo", "fail");
    assertThat(each(tools, "failures")).containsExactly("0", "1");
  }

  @ParameterizedTest
  @CsvSource({
    "--limit 0, Use 1 to 100000",
    "--since soon, Write a time such as",
    "--workspace lba, lba",
    "trending --period 2d, 'Use 24h, 7d or 30d'",
    "--user ci stats, --user is before 'stats'"
  })
  void aWrongOptionIsExplained(String options, String explanation) {
    Child.Exit exit = reports.launch().run(("activity " + options).split(" "));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains(explanation);
  }
}
