package dev.patchbay.e2e.protocol;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a server says about caching is honoured, and passed on no wider than it was said. */
@Tag("node")
class CachingTest {
  private static final long MINUTE = 60_000;

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock lasting;
  private static Patchbay gateway;
  private static Client client;

  @BeforeAll
  static void start() {
    lasting =
        server("lasting", 60 * MINUTE, "public", "tools", "prompts", "resources")
            .prompts("greet")
            .resources("mock://lasting")
            .start();
    Mock brief = server("brief", MINUTE, "private", "tools").start();
    Mock uncached =
        server("uncached", 0, "private", "resources").resources("mock://uncached").start();
    gateway = sandbox.patchbay(Config.of(lasting, brief, uncached)).serve();
    client = gateway.connect(MODERN);
  }

  @Test
  void aMergedListIsNoFresherAndNoMorePublicThanAnyOfItsParts() {
    JsonNode tools = client.request("tools/list").result();

    assertThat(tools.required("ttlMs").asLong()).isBetween(1L, MINUTE);
    assertThat(tools.required("cacheScope").asText()).isEqualTo("private");
    assertThat(client.request("resources/list").result().required("ttlMs").asLong()).isZero();
  }

  @Test
  void aListIsNotFetchedAgainWhileItIsFresh() {
    client.request("prompts/list").result();
    int fetches = lasting.journal().received("prompts/list").size();

    for (Era era : Era.values()) {
      gateway.connect(era).request("prompts/list").result();
    }

    assertThat(lasting.journal().received("prompts/list")).hasSize(fetches);
  }

  @Test
  void aReadKeepsTheHintsOfItsOwnServer() {
    assertHints(client.readResource("mock://lasting"), 60 * MINUTE, "public");
    assertHints(client.readResource("mock://uncached"), 0, "private");
  }

  @Test
  void aLegacyClientGetsNoHints() {
    Client legacy = gateway.connect(LEGACY);

    for (Message reply :
        List.of(legacy.request("tools/list"), legacy.readResource("mock://lasting"))) {
      assertThat(reply.result().fieldNames()).toIterable().doesNotContain("ttlMs", "cacheScope");
    }
  }

  @Test
  void aListThatHasExpiredIsFetchedAgainThoughNoChangeWasAnnounced() {
    Client reader =
        sandbox
            .patchbay(Config.of(server("quiet", 100, "public", "tools").start()))
            .stdio()
            .connect(LEGACY);

    reader.callTool("quiet__add", "entry", "unannounced").result();

    eventually(() -> assertThat(reader.toolNames()).contains("quiet__unannounced"));
  }

  @Test
  void nothingOfALegacyServerMayBeCached() {
    Mock legacy = sandbox.mock("old").resources("mock://old").start();
    Client reader = sandbox.patchbay(Config.of(lasting, legacy)).stdio().connect(MODERN);

    assertHints(reader.request("tools/list"), 0, "private");
    assertHints(reader.readResource("mock://old"), 0, "private");
  }

  /** A modern server that does not announce changes to its lists. */
  private static Mock.Builder server(String name, long ttlMs, String scope, String... lists) {
    ObjectNode capabilities = object();
    Stream.of(lists).forEach(capabilities::putObject);
    return sandbox
        .mock(name)
        .era(MODERN)
        .option("capabilities", capabilities)
        .option("ttlMs", ttlMs)
        .option("cacheScope", scope);
  }

  private static void assertHints(Message reply, long ttlMs, String scope) {
    assertThat(reply.result().required("ttlMs").asLong()).isEqualTo(ttlMs);
    assertThat(reply.result().required("cacheScope").asText()).isEqualTo(scope);
  }
}
