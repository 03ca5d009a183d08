package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a URI, which carries no server's name, finds its server. */
@Tag("node")
class ResourceRoutingTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Mock old =
        sandbox
            .mock("old")
            .resources("doc://shared", "old://missing")
            .templates("doc://pages/{page}")
            .start();
    Mock fresh =
        sandbox
            .mock("new")
            .era(MODERN)
            .resources("doc://shared", "doc://pages/listed", "new://missing")
            .templates("tree://{+path}")
            .start();
    gateway = sandbox.patchbay(Config.of(old, fresh)).serve();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void onlyAUriThatTwoServersShareGetsAnotherForm(Era era) {
    Client client = gateway.connect(era);

    assertThat(Json.each(client.list("resources/list", "resources"), "uri"))
        .containsExactly(
            "doc://shared",
            "old://missing",
            "patchbay://new/doc://shared",
            "doc://pages/listed",
            "new://missing");
    assertThat(client.readResource("doc://shared").resourceText()).isEqualTo("old:doc://shared");
    assertThat(client.readResource("patchbay://new/doc://shared").resourceText())
        .isEqualTo("new:doc://shared");
  }

  @ParameterizedTest
  @CsvSource({"doc://pages/listed, new", "doc://pages/7, old", "tree://a/b/c.txt, new"})
  void aUriRoutesByListAndThenByTemplate(String uri, String server) {
    assertThat(gateway.connect(LEGACY).readResource(uri).resourceText())
        .isEqualTo(server + ":" + uri);
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void aLinkInAResultLeadsBackToItsServer(Era era) {
    Client client = gateway.connect(era);
    String uri = "linked://" + era;

    assertThat(client.callTool("new__link", "uri", uri).result().at("/content/0/uri").asText())
        .isEqualTo(uri);
    assertThat(client.readResource(uri).resourceText()).isEqualTo("new:" + uri);
  }

  @Test
  void aLinkRoutesOnlyForTheCallerThatGotIt() {
    Client first = gateway.connect(LEGACY);
    Client second = gateway.connect(LEGACY);

    first.callTool("old__link", "uri", "linked://same").result();
    second.callTool("new__link", "uri", "linked://same").result();

    assertThat(first.readResource("linked://same").resourceText()).startsWith("old:");
    assertThat(second.readResource("linked://same").resourceText()).startsWith("new:");
  }

  @Test
  void anUnknownUriGoesToTheOnlyServerWithResources() {
    Mock only = sandbox.mock("only").resources("doc://one").start();
    Client client =
        sandbox.patchbay(Config.of(sandbox.mock("none").start(), only)).stdio().connect(LEGACY);

    client.readResource("other://thing");

    assertThat(only.journal().last("resources/read").text()).contains("other://thing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"old://missing", "new://missing", "nobody://has/this"})
  void notFoundHasTheCodeOfTheClientsEra(String uri) {
    assertThat(gateway.connect(LEGACY).readResource(uri).errorCode()).isEqualTo(-32002);
    assertThat(gateway.connect(MODERN).readResource(uri).errorCode()).isEqualTo(-32602);
  }

  @ParameterizedTest
  @CsvSource({"doc://pages/{page}, old", "tree://{+path}, new"})
  void aTemplateIsCompletedByItsServer(String template, String server) {
    Request completion =
        Request.of("completion/complete")
            .param("ref", object("type", "ref/resource", "uri", template))
            .param("argument", object("name", "x", "value", "1"));

    JsonNode result = gateway.connect(LEGACY).request(completion).result();

    assertThat(result.at("/completion/values/0").asText())
        .isEqualTo(server + ":" + template + ":1");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void twoServersThatLinkOneUnlistedUriEachGetTheirOwnRead(Era era) {
    Client client = gateway.connect(era);
    String uri = "twice://" + era;

    String first = client.callTool("old__link", "uri", uri).result().at("/content/0/uri").asText();
    String second = client.callTool("new__link", "uri", uri).result().at("/content/0/uri").asText();

    assertThat(client.readResource(first).resourceText()).isEqualTo("old:" + uri);
    assertThat(client.readResource(second).resourceText()).isEqualTo("new:" + uri);
  }
}
