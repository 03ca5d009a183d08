package dev.patchbay.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.e2e.notifications.Tools;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Postgres;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A database that goes away, and a network that fails between it and a node. */
@Tag("node")
@Tag("postgres")
class PostgresFaultTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Postgres server;
  private static Mock guarded;

  private Database database;
  private Launch operator;
  private Launch node;
  private Cable cable;
  private String key;

  @BeforeAll
  static void start() {
    server = Postgres.start(sandbox);
    guarded = Homes.guarded(sandbox);
  }

  @BeforeEach
  void setUp() throws IOException {
    database = server.newDatabase(sandbox);
    cable = sandbox.own(new Cable(server.port()));
    operator = database.usedBy(sandbox.patchbay());
    Homes.add(operator, guarded);
    key = operator.succeed("key", "create");
    // Unprepared statements cross the cable as text.
    String url = database.url().replace(":" + server.port(), ":" + cable.port());
    node =
        database
            .usedBy(sandbox.patchbay(Homes.withTools()))
            .env(Database.URL, url + "?prepareThreshold=0");
  }

  private static void echo(Client client, int times) {
    for (int i = 0; i < times; i++) {
      assertThat(client.callTool("guarded__echo", "text", "hi").toolText()).isEqualTo("hi");
    }
  }

  private void assertRecorded(int calls) {
    JsonNode stats =
        Json.parse(operator.succeed("activity", "stats", "--server=guarded", "--json"));
    assertThat(Json.each(stats, "calls")).containsExactly("" + calls);
    assertThat(Json.parse(operator.succeed("activity", "--item=echo", "--json"))).hasSize(calls);
  }

  private Exchange ping(Patchbay gateway) {
    return gateway
        .http()
        .header("Authorization", "Bearer " + key)
        .post("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}");
  }

  @Test
  void whileItIsAwayCallsGoOnAndWritesFailAndOnItsReturnNothingIsLost() {
    Patchbay gateway = node.serve();
    Client client = gateway.connect(Era.MODERN, key);
    Tools tools = new Tools(client);
    tools.send("before");
    echo(client, 10);

    server.crash();
    try {
      gateway.process().awaitStderr("cannot be reached");
      echo(client, 20);
      assertThat(client.callTool(Tools.SEND, "message", "x").errorMessage())
          .contains("cannot be reached");
      assertThat(Homes.fail(operator, "serve", "--port", "0"))
          .contains(":" + server.port(), "cannot be reached", "Check that it runs");
    } finally {
      server.resume();
    }

    gateway.process().awaitStderr("is back");
    tools.send("after\0all");
    assertThat(tools.titles()).containsExactly("after\uFFFDall", "before");
    gateway.process().close();
    assertRecorded(30);
    assertThat(gateway.process().stderr()).doesNotContain("CANARY", "Exception");
  }

  @Test
  void pastTheGracePeriodClientsAreRefusedUntilItIsBack() {
    Patchbay gateway = node.env("PATCHBAY_DATABASE_GRACE_SECONDS", "2").serve();
    Exchange stream = gateway.connect(Era.LEGACY, key).http("GET");
    assertThat(stream.status()).isEqualTo(200);

    server.stop();
    try {
      Wait.eventually(() -> assertThat(ping(gateway).body()).contains("away too long"));
      assertThat(ping(gateway).status()).isEqualTo(503);
      assertThat(stream.body()).contains("away too long");
      assertThat(gateway.http("/ready").send("GET").status()).isEqualTo(503);
    } finally {
      server.resume();
    }

    Wait.eventually(() -> assertThat(ping(gateway).status()).isEqualTo(200));
  }

  @Test
  void aRevocationReachesANodeWhoseConnectionsDiedSilently() {
    Patchbay gateway = node.serve();
    String listeners = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'SELECT topic%'";
    Wait.until("its listening", () -> !database.value(listeners).equals("0"));
    assertThat(ping(gateway).status()).isEqualTo(200);

    cable.silenceConnections();
    operator.succeed("key", "revoke", key);

    Wait.eventually(() -> assertThat(ping(gateway).status()).isEqualTo(401));
  }

  @Test
  void aBatchWhoseCommitWasNotConfirmedCountsOnce() {
    Patchbay gateway = node.serve();
    Client client = gateway.connect(Era.MODERN, key);
    cable.loseTheAnswerToAWriteWith("INSERT INTO activity_packs");

    echo(client, 5);
    gateway.process().awaitStderr("may or may not be stored");
    echo(client, 2);

    gateway.process().close();
    assertRecorded(7);
  }
}
