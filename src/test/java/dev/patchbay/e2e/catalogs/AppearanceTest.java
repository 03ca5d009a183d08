package dev.patchbay.e2e.catalogs;

import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The operator chooses, renames and describes a server's tools, and gives it instructions. */
@Tag("node")
class AppearanceTest {
  private static final String PROMPT = "pluggedin_instruction_plain_default";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Client client;

  @BeforeAll
  static void start() {
    JsonNode search = json("{'name':'search','description':'Old','inputSchema':{'type':'object'}}");
    Config config =
        Config.of()
            .set("builtinTools", List.of("pluggedin_discover_tools"))
            .server(
                sandbox.mock("s").tools(search, "read_a", "read_b", "delete").start(),
                "only",
                List.of("search", "read_*"),
                "hide",
                List.of("read_b"),
                "tools",
                json("{'search':{'name':'find','description':'New'}}"))
            .server(
                sandbox.mock("plain").tools("pluggedin_discover_tools").prompts(PROMPT).start(),
                "prefix",
                "",
                "instructions",
                "Search first.");
    client = sandbox.patchbay(config).stdio().connect(MODERN);
  }

  @Test
  void aRenamedToolHasOnlyItsNewNameAndWords() {
    assertThat(client.list("tools/list", "tools"))
        .contains(json("{'name':'find','description':'New','inputSchema':{'type':'object'}}"));
    assertThat(client.callTool("find").toolText()).isEqualTo("s:search");
    assertThat(client.callTool("s__search").errorCode()).isEqualTo(-32602);
    assertThat(client.callTool("pluggedin_discover_tools", "server_uuid", "s").toolText())
        .contains("**find** - New")
        .doesNotContain("Old", "delete");
  }

  @Test
  void whatIsLeftOutCannotBeCalledAndNoServerTakesABuiltInName() {
    assertThat(client.toolNames())
        .containsExactly(
            "pluggedin_discover_tools", "find", "s__read_a", "plain__pluggedin_discover_tools");
    assertThat(client.callTool("s__delete").errorCode()).isEqualTo(-32602);
    assertThat(client.callTool("s__read_b").errorCode()).isEqualTo(-32602);
  }

  @Test
  void instructionsAreAPromptThatWinsOverOneOfTheSameName() {
    assertThat(client.getPrompt(PROMPT).promptText()).isEqualTo("Search first.");
    assertThat(each(client.list("prompts/list", "prompts"), "name")).containsOnlyOnce(PROMPT);
  }
}
