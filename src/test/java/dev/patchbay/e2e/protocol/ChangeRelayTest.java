package dev.patchbay.e2e.protocol;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.ClientKind;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Pairings;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** News of a changed list or resource reaches a client, whatever it and the server speak. */
@Tag("node")
class ChangeRelayTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Pairings pairings;

  @BeforeAll
  static void start() {
    pairings =
        new Pairings(
            sandbox,
            (mock, kind) -> mock.prompts("greet").templates("mock://" + kind + "/{name}"),
            client -> client);
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void aChangedListIsAnnouncedAndListed(ClientKind kind, ServerKind server) {
    Client client = pairings.client(kind);
    if (kind.era() == MODERN) {
      Listener.listen(
          client,
          json("{'toolsListChanged':true,'promptsListChanged':true,'resourcesListChanged':true}"));
    } else {
      client.listen();
    }
    for (String list : List.of("tools", "prompts", "resources")) {
      String name = "by_" + kind;
      String uri = "mock://" + server + "/" + name;
      String changed = "notifications/" + list + "/list_changed";
      int before = client.inbox().withMethod(changed).size();

      client.callTool(
          server + "__add",
          "list",
          list,
          "entry",
          object("name", name, "uri", uri, "inputSchema", object("type", "object")));

      eventually(() -> assertThat(client.inbox().withMethod(changed)).hasSizeGreaterThan(before));
      eventually(
          () -> assertThat(Json.each(client.list(list + "/list", list), "uri")).contains(uri));
    }
  }

  @ParameterizedTest
  @MethodSource(Pairings.ALL)
  void anUpdateArrivesInTheFormOfTheClientsEra(ClientKind kind, ServerKind server) {
    String uri = "mock://" + server + "/followed-by-" + kind;
    Client client = pairings.client(kind);
    Listener listener = Listener.subscribe(client, uri);

    client.callTool(server + "__touch", "uri", uri);

    assertThat(Listener.subscriptionOf(listener.awaitUpdate(uri)).isMissingNode())
        .isEqualTo(kind.era() == LEGACY);
    listener.unsubscribe().run();
  }
}
