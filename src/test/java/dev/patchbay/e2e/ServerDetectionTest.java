package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding out a server's era and transport when the config does not state them. */
@Tag("node")
class ServerDetectionTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @ParameterizedTest
  @ValueSource(strings = {"reject", "ignore", "exit"})
  void aLegacyServerIsReachedWhateverItDoesWithDiscover(String behaviour) {
    Mock server = sandbox.mock("mock").option("onDiscover", behaviour).start();

    assertReachable(Config.of(server));
  }

  @Test
  void theEraIsRememberedWhenTheServerRestarts() {
    Mock server = sandbox.mock("mock").option("onDiscover", "exit").start();
    Client client = assertReachable(Config.of(server));
    int probes = server.journal().received("server/discover").size();

    client.callTool("mock__crash").error();

    eventually(() -> client.callTool("mock__whoami").result());
    assertThat(server.journal().received("server/discover")).hasSize(probes);
  }

  @Test
  void aServerThatSpeaksBothErasIsReached() {
    assertReachable(
        Config.of(sandbox.mock("mock").kind(ServerKind.MODERN_HTTP).option("era", "dual").start()));
  }

  @ParameterizedTest
  @CsvSource({"legacy, server/discover", "modern, initialize"})
  void aStatedEraIsNotQuestioned(String era, String otherErasGreeting) {
    Mock server = sandbox.mock("mock").option("era", "dual").start();

    assertReachable(new Config().server(server, "era", era));

    assertThat(server.journal().received(otherErasGreeting)).isEmpty();
  }

  @Test
  void aStatedTransportIsNotQuestioned() {
    Mock server = sandbox.mock("mock").kind(ServerKind.LEGACY_SSE).start();

    assertReachable(new Config().server(server, "type", "sse"));

    assertThat(server.journal().events("message"))
        .allMatch(post -> post.json().get("url").asText().startsWith("/messages"));
  }

  @Test
  void aLegacyHttpServerGetsItsSessionAndRevisionOnEachRequest() {
    Mock server =
        sandbox
            .mock("mock")
            .kind(ServerKind.LEGACY_HTTP)
            .option("legacyVersion", "2025-06-18")
            .start();

    assertReachable(Config.of(server));

    assertThat(server.journal().received("notifications/initialized")).hasSize(1);
    assertThat(server.journal().last("tools/call").header("mcp-session-id")).isNotNull();
    assertThat(server.journal().last("tools/call").header("mcp-protocol-version"))
        .isEqualTo("2025-06-18");
  }

  @Test
  void serversWithHarmlessQuirksAreReached() {
    List<Mock> servers =
        List.of(
            sandbox.mock("oldest").option("legacyVersion", "2024-11-05").start(),
            sandbox
                .mock("sessionless")
                .kind(ServerKind.LEGACY_HTTP)
                .option("sessions", false)
                .start(),
            sandbox
                .mock("crlf")
                .kind(ServerKind.LEGACY_HTTP_STREAMING)
                .option("lineEnd", "\r\n")
                .start(),
            sandbox.mock("cr").kind(ServerKind.LEGACY_SSE).option("lineEnd", "\r").start());

    Client client =
        sandbox.patchbay(Config.of(servers.toArray(Mock[]::new))).stdio().connect(MODERN);

    assertThat(servers)
        .allSatisfy(
            server ->
                assertThat(client.callTool(server.name() + "__whoami").toolText())
                    .isEqualTo(server.name()));
  }

  @ParameterizedTest
  @EnumSource(names = {"LEGACY_HTTP", "LEGACY_SSE", "LEGACY_WEBSOCKET", "MODERN_HTTP"})
  void configuredHeadersGoWithEveryRequest(ServerKind kind) {
    Map<String, String> headers = Map.of("Authorization", "Bearer t0ken");
    Mock server = sandbox.mock("mock").kind(kind).option("requiredHeaders", headers).start();

    assertReachable(new Config().server(server, "headers", headers));

    assertThat(server.journal().events())
        .filteredOn(event -> event.json().has("headers"))
        .allMatch(request -> "Bearer t0ken".equals(request.header("authorization")));
  }

  private static Client assertReachable(Config config) {
    Client client = sandbox.patchbay(config).stdio().connect(LEGACY);
    assertThat(client.toolNames()).contains("mock__whoami");
    assertThat(client.callTool("mock__whoami").toolText()).isEqualTo("mock");
    return client;
  }
}
