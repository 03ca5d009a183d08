package dev.patchbay.e2e;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lists and instructions of several servers, merged into one. */
@Tag("node")
class CatalogTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final JsonNode ELABORATE_TOOL =
      json(
          """
          {'name':'elaborate', 'title':'Elaborate', 'description':'Has everything',
           'inputSchema':{'type':'object', 'definitions':{'id':{'type':'integer', 'maximum':9.5}},
                          'properties':{'name':{'$ref':'#/definitions/id'}}},
           'outputSchema':{'type':'object', 'additionalProperties':false},
           'annotations':{'readOnlyHint':true}, '_meta':{'com.example/name':'x'}, 'future':[null]}
          """);
  private static final String LONG_DESCRIPTION = "word ".repeat(1000);

  private static Mock beta;
  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    Mock alpha = paged("alpha", LEGACY).tools("search", "a2", "a3", "a4", "a5").start();
    beta = paged("beta", MODERN).tools("search", "delete_one", "delete_all", "purge", "b5").start();
    JsonNode wordy =
        object(
            "name",
            "wordy",
            "description",
            LONG_DESCRIPTION,
            "inputSchema",
            object("type", "object"));
    Mock renamed = sandbox.mock("renamed").tools(ELABORATE_TOOL, wordy).prompts("hello").start();
    Mock bare = sandbox.mock("bare").tools("plain").start();
    Config config =
        Config.of(alpha)
            .server(beta, "hide", List.of("delete_*", "purge"))
            .server(renamed, "prefix", "gh", "instructions", "Search before filing.")
            .server(bare, "prefix", "");
    gateway = sandbox.patchbay(config).serve();
  }

  private static Mock.Builder paged(String name, Era era) {
    return sandbox
        .mock(name)
        .era(era)
        .option("pageSize", 2)
        .option("instructions", "Advice number " + name.length())
        .prompts("p1", "p2", "p3")
        .resources(name + "://1", name + "://2", name + "://3")
        .templates(name + "://a/{x}", name + "://b/{x}", name + "://c/{x}");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void toolsComeFromEveryPageOfEveryServerInOrder(Era era) {
    assertThat(gateway.connect(era).toolNames())
        .containsExactly(
            "alpha__search",
            "alpha__a2",
            "alpha__a3",
            "alpha__a4",
            "alpha__a5",
            "beta__search",
            "beta__b5",
            "gh__elaborate",
            "gh__wordy",
            "plain");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void promptsResourcesAndTemplatesComeFromEveryPageOfEveryServer(Era era) {
    Client client = gateway.connect(era);

    assertThat(Json.each(client.list("prompts/list", "prompts"), "name"))
        .containsExactly(
            "pluggedin_instruction_renamed_default",
            "alpha__p1",
            "alpha__p2",
            "alpha__p3",
            "beta__p1",
            "beta__p2",
            "beta__p3",
            "gh__hello");
    assertThat(Json.each(client.list("resources/list", "resources"), "uri"))
        .containsExactly("alpha://1", "alpha://2", "alpha://3", "beta://1", "beta://2", "beta://3");
    assertThat(
            Json.each(client.list("resources/templates/list", "resourceTemplates"), "uriTemplate"))
        .containsExactly(
            "alpha://a/{x}",
            "alpha://b/{x}",
            "alpha://c/{x}",
            "beta://a/{x}",
            "beta://b/{x}",
            "beta://c/{x}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "server/discover",
        "tools/list",
        "prompts/list",
        "resources/list",
        "resources/templates/list"
      })
  void modernListsSayHowTheyMayBeCached(String method) {
    JsonNode result = gateway.client(MODERN).request(method).result();

    assertThat(result.path("resultType").asText()).isEqualTo("complete");
    assertThat(result.path("ttlMs").isIntegralNumber()).isTrue();
    assertThat(result.path("cacheScope").asText()).isEqualTo("private");
  }

  @ParameterizedTest
  @CsvSource({
    "alpha__search, alpha:search",
    "beta__search, beta:search",
    "gh__wordy, renamed:wordy",
    "plain, bare:plain"
  })
  void eachListedNameReachesItsOwnTool(String name, String answer) {
    assertThat(gateway.connect(LEGACY).callTool(name).toolText()).isEqualTo(answer);
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void definitionsDifferOnlyInTheirName(Era era) {
    ObjectNode expected = ELABORATE_TOOL.deepCopy();

    ArrayNode tools = gateway.connect(era).list("tools/list", "tools");

    assertThat(tools).contains(expected.put("name", "gh__elaborate"));
    assertThat(Json.each(tools, "description")).contains(LONG_DESCRIPTION);
  }

  @Test
  void hiddenToolsCannotBeCalled() {
    Client client = gateway.connect(LEGACY);

    assertThat(client.callTool("beta__delete_all").errorCode()).isEqualTo(-32602);
    assertThat(client.callTool("beta__purge").errorCode()).isEqualTo(-32602);
    assertThat(beta.journal().received("tools/call"))
        .noneMatch(call -> call.text().contains("delete_all") || call.text().contains("purge"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"nothing", "alpha__nothing", "search", "renamed__wordy"})
  void unlistedNamesAreRefusedByName(String name) {
    Client client = gateway.connect(LEGACY);

    assertThat(List.of(client.callTool(name), client.getPrompt(name)))
        .allSatisfy(
            reply -> {
              assertThat(reply.errorCode()).isEqualTo(-32602);
              assertThat(reply.errorMessage()).contains(name);
            });
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void instructionsAreLabelledByServer(Era era) {
    assertThat(gateway.connect(era).greeting().path("instructions").asText())
        .containsSubsequence(
            "alpha", "Advice number 5", "beta", "Advice number 4", "Search before filing.");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void everyCapabilityIsDeclaredEvenWithNoServers(Era era) {
    Client client = sandbox.patchbay().stdio().connect(era);

    assertThat(client.greeting().get("capabilities").fieldNames())
        .toIterable()
        .contains("tools", "prompts", "resources", "completions", "logging");
    assertThat(client.list("prompts/list", "prompts")).isEmpty();
  }
}
