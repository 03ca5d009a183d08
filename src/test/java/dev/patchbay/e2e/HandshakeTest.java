package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which era and revision a client is held to. */
class HandshakeTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    gateway = sandbox.patchbay().serve();
  }

  @ParameterizedTest
  @CsvSource({
    "2024-11-05, 2024-11-05",
    "2025-03-26, 2025-03-26",
    "2025-06-18, 2025-06-18",
    "2025-11-25, 2025-11-25",
    "1999-01-01, 2025-11-25",
    "2026-07-28, 2025-11-25"
  })
  void initializeAgreesOnALegacyRevision(String asked, String agreed) {
    Client client = gateway.client(LEGACY).version(asked).connect();

    assertThat(client.greeting().path("protocolVersion").asText()).isEqualTo(agreed);
    assertThat(client.greeting().at("/serverInfo/name").asText()).isEqualToIgnoringCase("patchbay");
    assertThat(client.request("ping").result()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void initializeNeedsNoParams(Transport transport) {
    JsonNode result = client(transport, LEGACY).request("initialize").result();

    assertThat(result.path("protocolVersion").asText()).isBetween("2024-11-05", LEGACY.version());
  }

  @Test
  void discoverNamesTheRevisionsAndTheGateway() {
    JsonNode greeting = gateway.connect(MODERN).greeting();

    assertThat(greeting.get("supportedVersions")).contains(Json.tree(MODERN.version()));
    assertThat(greeting.path("_meta").path(META_PREFIX + "serverInfo").path("name").asText())
        .isEqualToIgnoringCase("patchbay");
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void anUnknownRevisionIsRefusedWithTheKnownOnes(Transport transport) {
    Call call = client(transport, MODERN).version("2099-01-01").start(Request.of("tools/list"));

    assertRefused(transport, call, 400, -32022);
    assertThat(call.reply().error().at("/data/supported")).contains(Json.tree(MODERN.version()));
    assertThat(call.reply().error().at("/data/requested").asText()).isEqualTo("2099-01-01");
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void aModernRequestMustStateItsCapabilities(Transport transport) {
    Call call =
        client(transport, MODERN)
            .start(Request.of("tools/list"), text -> text.replace("clientCapabilities", "other"));

    assertRefused(transport, call, 400, -32602);
  }

  @Test
  void theVersionHeaderAloneHoldsARequestToTheModernRevision() {
    Request withoutMeta =
        Request.of("tools/list")
            .header("MCP-Protocol-Version", MODERN.version())
            .header("Mcp-Method", "tools/list");

    assertRefused(Transport.HTTP, gateway.client(LEGACY).start(withoutMeta), 400, -32602);
  }

  @Test
  void discoverIsAlwaysHeldToTheModernRevision() {
    Call call = client(Transport.STDIO, LEGACY).start(Request.of("server/discover"));

    assertThat(call.reply().errorCode()).isEqualTo(-32602);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"no/such", "initialize", "ping", "logging/setLevel", "resources/subscribe"})
  void theModernRevisionKnowsOnlyItsOwnMethods(String method) {
    assertRefused(Transport.HTTP, gateway.client(MODERN).start(Request.of(method)), 404, -32601);
  }

  @Test
  void aLegacyClientsUnknownMethodDoesNotLookLikeALostSession() {
    assertRefused(
        Transport.HTTP, gateway.connect(LEGACY).start(Request.of("no/such")), 200, -32601);
  }

  @ParameterizedTest
  @ValueSource(strings = {"clientInfo", "capabilities"})
  void anIntroductionOfOver64KibibytesIsRefused(String member) {
    Request initialize = Request.of("initialize", member, object("name", "x".repeat(64 * 1024)));

    Message reply = gateway.client(LEGACY).request(initialize);

    assertThat(reply.errorCode()).isEqualTo(-32602);
    assertThat(reply.errorMessage()).contains(member, "limit");
  }

  private static Client client(Transport transport, Era era) {
    return (transport == Transport.HTTP ? gateway : sandbox.patchbay().stdio()).client(era);
  }

  private static void assertRefused(Transport transport, Call call, int status, int code) {
    assertThat(call.reply().errorCode()).isEqualTo(code);
    assertThat(call.reply().id()).isEqualTo(call.id());
    if (transport == Transport.HTTP) {
      assertThat(call.exchange().status()).isEqualTo(status);
    }
  }
}
