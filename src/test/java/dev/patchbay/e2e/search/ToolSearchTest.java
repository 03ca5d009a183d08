package dev.patchbay.e2e.search;

import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two tools stand in for the list, and a call through one is like any other. */
@Tag("node")
class ToolSearchTest {
  private static final String FIND = "patchbay_find_tools";
  private static final String CALL = "patchbay_call_tool";
  private static final JsonNode FORECAST =
      json(
          """
          {'name':'getForecast', 'description':'Tells the weather in a city', 'inputSchema':{
            'type':'object', 'properties':{'region':{'type':'string', 'x-mcp-header':'Region'}}}}
          """);
  private static final JsonNode FOR_PAGES =
      json(
          "{'name':'redraw_weather', 'inputSchema':{'type':'object'}, '_meta':{'ui':{'visibility':['app']}}}");

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock sky;
  private static Launch launch;
  private static Patchbay gateway;
  private static String key;
  private static String narrowKey;

  @BeforeAll
  static void start() {
    sky =
        sandbox
            .mock("sky")
            .kind(ServerKind.MODERN_HTTP)
            .tools(FORECAST, FOR_PAGES, "elicit")
            .start();
    Mock old =
        sandbox
            .mock("old")
            .option("extras", List.of("tasks"))
            .option("capabilities", json("{'tools':{},'tasks':{'requests':{'tools':{'call':{}}}}}"))
            .start();
    launch = sandbox.patchbay(Config.of(sky, old).set("toolSearch", List.of("old__ec*")));
    key = Searcher.succeeded(launch.run("key", "create")).stdout().strip();
    narrowKey =
        Searcher.succeeded(launch.run("key", "create", "--tools", "old__whoami")).stdout().strip();
    gateway = launch.serve();
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void onlyTheTwoAndTheKeptAreListedButAllCanBeCalled(Era era) {
    Client client = gateway.connect(era, key);

    assertThat(client.toolNames()).containsExactly(FIND, CALL, "old__echo");
    assertThat(client.list("tools/list", "tools").at("/1/annotations/destructiveHint").asBoolean())
        .isTrue();
    assertThat(client.callTool("old__whoami").toolText()).isEqualTo("old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"weather", "is it going to rain tomorrow", "sky__getForecast"})
  void aToolIsFoundWithItsWholeDefinition(String query) {
    Searcher searcher = new Searcher(gateway.connect(Era.MODERN, key));

    Wait.eventually(
        () ->
            assertThat(searcher.tools(query))
                .startsWith("sky__getForecast")
                .doesNotContain("sky__redraw_weather"));
    assertThat(searcher.find(query).at("/tools/0/inputSchema"))
        .isEqualTo(FORECAST.get("inputSchema"));
  }

  @Test
  void aKeyFindsAndCallsOnlyWhatItMay() {
    Client client = gateway.connect(Era.MODERN, narrowKey);

    assertThat(client.toolNames()).containsExactly(FIND, CALL);
    assertThat(client.list("tools/list", "tools").toString()).doesNotContain("sky");
    assertThat(new Searcher(client).tools("weather whoami echo")).containsExactly("old__whoami");
    assertThat(client.callTool(CALL, "name", "old__whoami").toolText()).isEqualTo("old");
    assertThat(client.callTool(CALL, "name", "old__echo").errorMessage())
        .isEqualTo("Unknown tool: old__echo");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void theServerGetsItsHeadersAndActivityItsName(Era era) {
    gateway
        .connect(era, key)
        .callTool(CALL, "name", "sky__getForecast", "arguments", object("region", era.name()))
        .result();

    assertThat(sky.journal().last("tools/call").header("mcp-param-region")).isEqualTo(era.name());
    Wait.eventually(
        () ->
            assertThat(launch.run("activity", "--json").stdout())
                .contains("\"getForecast\"", "\"sky\""));
  }

  @ParameterizedTest
  @CsvSource({"LEGACY, old", "LEGACY, sky", "MODERN, old", "MODERN, sky"})
  void questionsReachTheClient(Era era, String server) {
    Client client =
        gateway
            .client(era)
            .header("Authorization", "Bearer " + key)
            .answering(
                "elicitation/create",
                params -> json("{'action':'accept','content':{'name':'Ada'}}"))
            .connect();

    assertThat(client.callTool(CALL, "name", server + "__elicit").toolText()).contains("Ada");
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void progressReachesTheClient(Era era) {
    Client client = gateway.connect(era, key);

    client.request(
        toolCall(CALL, "name", "old__sleep", "arguments", object("ms", 1))
            .meta("progressToken", "mine"));

    assertThat(
            client.inbox().await("notifications/progress").params().get("progressToken").asText())
        .isEqualTo("mine");
  }

  @Test
  void aTaskBelongsToItsCaller() {
    Client client = gateway.connect(Era.LEGACY, key);
    Message started =
        client.request(
            toolCall(CALL, "name", "old__start_task", "arguments", object("id", "one"))
                .param("task", object()));

    Message task =
        client.request("tasks/get", "taskId", started.result().at("/task/taskId").asText());

    assertThat(task.result().get("status").asText()).isEqualTo("working");
  }

  @Test
  void mistakesAreToldToTheModel() {
    Client client = gateway.connect(Era.MODERN, key);

    assertThat(
            List.of(
                client.callTool(FIND, "query", " "),
                client.callTool(FIND, "query", "x", "limit", 0),
                client.callTool(CALL),
                client.callTool(CALL, "name", CALL),
                client.callTool(CALL, "name", "old__echo", "arguments", "text")))
        .allSatisfy(reply -> assertThat(reply.result().get("isError").asBoolean()).isTrue());
  }

  @Test
  void toolsAreEmbeddedOnceAndNotAtEachStart() throws IOException {
    FakeEndpoint endpoint = sandbox.own(new FakeEndpoint());
    Launch twice =
        sandbox.patchbay(
            Config.of(sky).set("toolSearch", true).set("embeddings", endpoint.settings("any")));

    for (int start = 0; start < 2; start++) {
      assertThat(new Searcher(twice.stdio().connect(Era.MODERN)).tools("weather"))
          .startsWith("sky__getForecast");
    }

    assertThat(endpoint.texts).filteredOn(text -> text.contains("in a city")).hasSize(1);
  }

  @Test
  void turningItOnIsAnnouncedAndLoadsNothingUntilASearch() throws IOException {
    Config config = Config.of(sky).set("builtinTools", true);
    Launch idle = sandbox.patchbay(config);
    Path loaded = idle.folder().resolve("classes.log");
    Client client =
        idle.env("PATCHBAY_JAVA_OPTS", "-Xlog:class+load:file=" + loaded)
            .stdio()
            .connect(Era.LEGACY);
    assertThat(client.toolNames()).contains("sky__getForecast");

    Sandbox.write(idle.configFile(), config.set("toolSearch", true).toString());

    client.inbox().await("notifications/tools/list_changed");
    Wait.eventually(() -> assertThat(client.toolNames()).containsExactly(FIND, CALL));
    client.callTool(CALL, "name", "sky__getForecast").result();
    assertThat(Files.readString(loaded))
        .contains("gateway.ShortList")
        .doesNotContain("ai.onnxruntime", "ai.djl", "org.apache.lucene", "org.apache.tika");
  }
}
