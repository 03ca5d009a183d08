package dev.patchbay.e2e.activity;

import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What reaches the store: under load, from several processes, and while it is stalled. */
@Tag("node")
class RecordingTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aBurstHasEveryRowAfterACleanStop() {
    Launch launch = sandbox.patchbay(mock());
    Child gateway = launch.spawn();

    send(gateway, 0, 5000, id -> "mock__echo");
    gateway.finish();

    assertThat(each(new Reports(launch).json("--limit 9999"), "item"))
        .hasSize(5000)
        .containsOnly("echo");
  }

  @Test
  void followShowsEachCallOfSeveralProcessesOnce() {
    Launch launch = sandbox.patchbay(mock());
    List<Child> gateways = List.of(launch.spawn(), launch.spawn());
    send(gateways.get(0), 0, 10, id -> "t" + id);
    Child follower = launch.spawn("activity", "--follow", "--json", "--limit", "9999");
    int sent = 10;

    // Calls go on until the follower has had several batches, so that it reads between writes.
    for (int round = 0; round < 6; round++, sent += 300) {
      send(gateways.get(round % 2), sent, sent + 300, id -> "t" + id);
      follower.awaitStdout("\"t" + (sent - 1) + "\"");
    }
    gateways.forEach(Child::finish);
    launch.run("call", "mock__whoami");
    follower.awaitStdout("whoami.*\n");

    List<String> items =
        follower.stdout().lines().map(line -> Json.parse(line).get("item").asText()).toList();
    assertThat(items).hasSize(sent + 1).doesNotHaveDuplicates();
  }

  @Test
  void aStalledStoreStopsNoCallAndLeavesExactCountsAndAGap() {
    Launch launch = sandbox.patchbay(mock());
    launch.run("call", "mock__echo");
    Child gateway = launch.spawn();
    send(gateway, 0, 1, id -> "mock__echo");
    Reports reports = new Reports(launch);

    try (Store other = Database.storeOf(launch.home())) {
      other.change(
          holdingTheWriteLock -> {
            // Long names fill the batch that is stuck, and the backlog behind it.
            send(gateway, 1, 10_001, id -> id + "x".repeat(2000));
            send(gateway, 10_001, 10_101, id -> "mock__fail");
          });
    }
    gateway.finish();

    JsonNode stats = reports.json("stats");
    assertThat(each(stats, "calls")).containsExactly("10000", "102");
    assertThat(each(stats, "failures")).containsExactly("10000", "100");
    assertThat(each(reports.json("--outcome tool_error"), "unlisted")).containsExactly("100");
    JsonNode rows = reports.json("--limit 20000");
    assertThat(Reports.sum(rows, "unlisted"))
        .isEqualTo(Reports.sum(stats, "unlisted"))
        .isEqualTo(10_102 - rows.findValues("durationMs").size());
  }

  @Test
  void madeUpNamesAreListedButShareOneRowOfFigures() {
    Launch launch = sandbox.patchbay(mock());
    Child gateway = launch.spawn();

    send(gateway, 0, 300, id -> "t" + id);
    gateway.finish();
    launch.run("call", "one_more");

    Reports reports = new Reports(launch);
    JsonNode stats = reports.json("stats --by tool --limit 999");
    assertThat(stats).hasSize(101);
    assertThat(stats.get(0).get("item").asText()).isEqualTo("(other)");
    assertThat(stats.get(0).get("calls").asInt()).isEqualTo(201);
    assertThat(each(reports.json("--item one_more"), "item")).containsExactly("one_more");
  }

  @Test
  void payloadsAreBoundedEncryptedAndShownOnlyOnRequest() throws IOException {
    Launch launch = sandbox.patchbay(mock().set("activity", object("payloads", true)));
    launch.run("call", "mock__echo", "{\"text\":\"hunter2\"}");
    launch.run("call", "mock__echo", "{\"text\":\"" + "é".repeat(20_000) + "\"}");
    Reports reports = new Reports(launch);

    JsonNode rows = reports.json("--payloads");

    assertThat(rows.at("/0/request/arguments/text").asText()).isEqualTo("hunter2");
    assertThat(rows.at("/0/response/content/0/text").asText()).contains("hunter2");
    assertThat(rows.at("/1/request").asText()).endsWith("...").hasSizeBetween(8000, 8300);
    assertThat(reports.text("--json")).doesNotContain("hunter2");
    assertThat(Files.readString(launch.home().resolve("patchbay.db"), ISO_8859_1))
        .contains("echo")
        .doesNotContain("hunter2");

    Files.delete(launch.home().resolve("secret.key"));
    assertThat(launch.run("call", "mock__whoami").stderr()).contains("Payloads are left out");
    assertThat(each(reports.json(""), "item")).endsWith("whoami");
  }

  @Test
  void theOldestCallsMakeRoomAndStayCounted() {
    Launch launch = sandbox.patchbay(mock().set("activity", object("maxBytes", 65_536)));
    Child gateway = launch.spawn();
    send(gateway, 0, 2000, id -> "t" + id);
    gateway.finish();

    launch.run("call", "mock__whoami");

    Reports reports = new Reports(launch);
    assertThat(each(reports.json("--limit 9999"), "item"))
        .hasSizeBetween(500, 656)
        .endsWith("whoami");
    assertThat(Reports.sum(reports.json("stats"), "calls")).isEqualTo(2001);
  }

  @Test
  void theLastCallsOfARemovedWorkspaceDoNotBringItBack() {
    Launch launch = sandbox.patchbay(Config.of());
    launch.run("workspace", "create", "lab");
    Child gateway = launch.spawn("--workspace", "lab");
    send(gateway, 0, 1, id -> "first");
    Wait.eventually(() -> assertThat(new Reports(launch).json("--workspace lab")).hasSize(1));

    try (Store store = Database.storeOf(launch.home())) {
      // Unannounced, so that the gateway is as it would be before its next look at the store.
      store.change(sql -> sql.update("DELETE FROM workspaces WHERE name = 'lab'"));
    }
    send(gateway, 1, 2, id -> "last");

    assertThat(gateway.finish().stderr()).doesNotContain("not recorded");
    assertThat(launch.run("workspace", "list").stdout()).contains("default").doesNotContain("lab");
  }

  private static Config mock() {
    return Config.of(sandbox.mock("mock").start()).limit("callsPerMinute", 0);
  }

  /** Calls tools on stdio without a pause, and waits for the last answer. */
  private static void send(Child gateway, int fromId, int toId, IntFunction<String> tool) {
    gateway.write(
        IntStream.range(fromId, toId)
            .mapToObj(
                id ->
                    object(
                            "jsonrpc",
                            "2.0",
                            "id",
                            id,
                            "method",
                            "tools/call",
                            "params",
                            object("name", tool.apply(id)))
                        + "\n")
            .collect(joining()));
    gateway.awaitStdout("\"id\":" + (toId - 1) + "[,}]");
  }
}
