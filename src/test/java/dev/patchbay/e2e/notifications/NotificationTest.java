package dev.patchbay.e2e.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.notification.Notifications;
import dev.patchbay.protocol.Identity;
import dev.patchbay.store.Store;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.sql.SQLException;
import java.time.Instant;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Notifications that clients send, through the tools and on the command line. */
class NotificationTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Launch launch;
  private static Tools tools;

  @BeforeAll
  static void start() {
    launch =
        sandbox.patchbay(
            new Config()
                .set("builtinTools", true)
                .set("workspaces", Json.json("{'other': {'mcpServers': {}}}")));
    tools = new Tools(launch.stdio().connect(Era.LEGACY));
  }

  @Test
  void whatIsSentIsListedNewestFirstInTheAppsShape() {
    tools.send("Untitled\nand its second line");
    tools
        .client()
        .callTool(Tools.SEND, "title", "Built", "message", "Green", "severity", "SUCCESS");

    JsonNode newest = tools.list().get(0);

    assertThat(tools.titles("limit", 2)).containsExactly("Built", "Untitled");
    assertThat(newest.path("message").asText()).isEqualTo("Green");
    assertThat(newest.path("severity").asText()).isEqualTo("SUCCESS");
    assertThat(newest.path("read").toString()).isEqualTo("false");
    assertThat(Instant.parse(newest.path("created_at").asText())).isBefore(Instant.now());
    assertThat(tools.client().callTool("pluggedin_list_notifications").toolText())
        .contains("1. Built (unread)", "ID: " + newest.path("id").asText());
  }

  @Test
  void markingDoneTwiceLeavesItDone() {
    String id = tools.send("twice");

    tools.markDone(id).result();
    tools.markDone(id).result();

    assertThat(tools.list().get(0).path("completed").asBoolean()).isTrue();
    assertThat(tools.titles("onlyUnread", true)).doesNotContain("twice");
  }

  @Test
  void theUnreadAreCounted() {
    try (Store store = Database.storeOf(launch.home())) {
      Notifications notifications = new Notifications(store, "default", Identity.OPERATOR);
      String id = tools.send("new");
      long unread = notifications.unread();

      tools.markDone(id).result();

      assertThat(notifications.unread()).isEqualTo(unread - 1);
    }
  }

  @Test
  void deletedOneIsGone() {
    String id = tools.send("brief");

    tools.delete(id).result();

    assertThat(tools.titles()).doesNotContain("brief");
    assertThat(tools.delete(id).errorMessage()).contains("no such notification");
  }

  @Test
  void askingForEmailWithNoneSetUpStoresItAndSaysSo() {
    assertThat(tools.email("unmailed", "text").toolText())
        .contains("Stored", "No email was sent", "not set up");
    assertThat(tools.titles()).contains("unmailed");
  }

  @Test
  void noIdReachesIntoAnotherWorkspace() {
    String id = tools.send("private");
    Tools other =
        new Tools(
            sandbox
                .patchbay()
                .env("PATCHBAY_HOME", launch.home().toString())
                .options("--config", launch.configFile().toString(), "--workspace", "other")
                .stdio()
                .connect(Era.MODERN));

    assertThat(other.titles()).isEmpty();
    assertThat(other.markDone(id).errorMessage()).contains("no such notification");
    assertThat(other.delete(id).errorMessage()).contains("no such notification");
    assertThat(tools.titles("onlyUnread", true)).contains("private");
  }

  @Test
  void commandLineReadsMarksAndDeletes() {
    String id = tools.send("red\u001b[31m\nsecond line").substring(0, 8);
    String title = "red\u001b[31m";

    assertThat(launch.run("notifications", "--unread").stdout())
        .containsPattern(id + " .* unread +INFO +1 +red \\[31m");
    assertThat(launch.run("notifications", "show", id).stdout()).contains("red [31m\nsecond line");
    tools.await(title, "state", "read");
    launch.run("notifications", "done", "--all");
    JsonNode listed = Json.parse(launch.run("notifications", "--json").stdout());
    assertThat(Json.each(listed, "state")).containsOnly("acknowledged");

    Child.Exit partlyWrong = launch.run("notifications", "delete", id, "nonsense");
    assertThat(partlyWrong.code()).isEqualTo(2);
    assertThat(partlyWrong.stderr()).contains("no notification 'nonsense'");
    assertThat(tools.titles()).contains(title);
    launch.run("notifications", "delete", id);
    assertThat(tools.titles()).doesNotContain(title);
  }

  @Test
  void oldAndSurplusOnesAreDropped() throws SQLException {
    Database database = Database.in(launch.home());
    tools.send("stale");
    database.run("UPDATE notifications SET updated_at = updated_at - 2678400000");
    assertThat(tools.titles()).isEmpty();

    tools.send("oldest");
    assertThat(database.value("SELECT string_agg(title, ',') FROM notifications"))
        .isEqualTo("oldest");

    database.run(
        """
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < 999)
        INSERT INTO notifications
        SELECT id || n, workspace, position + n, topic, state, count, created_at, updated_at,
               sender, severity, 'copy', message
        FROM notifications, numbers""");
    tools.send("newest");
    assertThat(database.value("SELECT count(*) FROM notifications")).isEqualTo("1000");
    assertThat(database.value("SELECT id FROM notifications WHERE title = 'oldest'")).isNull();
  }
}
