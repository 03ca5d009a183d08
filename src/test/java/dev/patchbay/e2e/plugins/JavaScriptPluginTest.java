package dev.patchbay.e2e.plugins;

import static dev.patchbay.e2e.plugins.Entries.config;
import static dev.patchbay.e2e.plugins.Entries.failure;
import static dev.patchbay.e2e.plugins.Entries.plugin;
import static dev.patchbay.e2e.plugins.Entries.success;
import static dev.patchbay.e2e.plugins.Entries.tool;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("node")
class JavaScriptPluginTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String SECRET = "s3cret-from-a-variable";
  private static final String PLUGIN =
      """
      import { execSync } from 'node:child_process';
      import { greet } from './lib/greet.js';

      const forged = (id) => JSON.stringify({ jsonrpc: '2.0', id, result: { content: [] } });

      export default {
        async init(config) {
          console.log('Started with', config);
          this.tools.greet.startedAs = config.name;
        },
        tools: {
          greet: {
            description: 'Greets someone',
            inputSchema: { type: 'object', properties: { who: { type: 'string' } }, required: ['who'] },
            async execute(args, config) {
              return `${greet(args.who)} from ${this.startedAs}, ${config.mood}, ${config.template}`;
            },
          },
          give: { execute: ({ value }) => value },
          fail: { execute: async ({ plain }) => { throw plain ?? new Error('no luck'); } },
          shout: {
            execute() {
              for (let id = 0; id < 100; id++) process.stdout.write(`${forged(id)}\\n`);
              execSync('cat; echo from a grandchild', { stdio: 'inherit' });
              return 'done';
            },
          },
          environment: { execute: () => process.env },
          crash: { execute: () => process.exit(3) },
          unlisted: { execute: () => 'never' },
        },
      };
      """;

  private static Patchbay patchbay;
  private static Client client;

  @BeforeAll
  static void start() {
    Path external = sandbox.newFolder().resolve("far away #1.js");
    write(
        external,
        "module.exports = { tools: { hang: { execute: () => new Promise(() => {}) } } };");
    ObjectNode mine =
        plugin(
                "my-plugin",
                tool("greet", "template", "${who}"),
                tool("give"),
                tool("fail"),
                tool("shout"),
                tool("environment"),
                tool("crash"),
                tool("gret"))
            .put("mood", "gladly")
            .put("apiKey", "${API_KEY}")
            .set("env", object("REGION", "north"));
    Launch launch =
        sandbox
            .patchbay()
            .env("API_KEY", SECRET)
            .config(
                config(
                    mine,
                    plugin(external.toString(), tool("hang"))
                        .put("name", "far")
                        .put("type", "external")
                        .put("timeoutSeconds", 1),
                    plugin("broken", tool("any")),
                    plugin("absent", tool("any"))));
    Path plugins = launch.folder().resolve("plugins");
    write(plugins.resolve("my-plugin.js"), PLUGIN);
    write(plugins.resolve("lib/greet.js"), "export const greet = (who) => `Hello ${who}`;");
    write(
        plugins.resolve("broken.js"),
        "export default { init() { throw new Error('no database'); } };");
    patchbay = launch.stdio();
    client = patchbay.connect(LEGACY);
  }

  @Test
  void aModuleWithNoPackageFileGetsItsEntryAndItsToolsOptions() {
    assertThat(client.toolNames())
        .containsExactly("greet", "give", "fail", "shout", "environment", "crash", "hang");
    assertThat(client.list("tools/list", "tools").at("/0/inputSchema/required"))
        .isEqualTo(json("['who']"));
    assertThat(success(client.callTool("greet", "who", "Zoë")))
        .isEqualTo("Hello Zoë from my-plugin, gladly, ${who}");
  }

  @Test
  void anyValueBecomesAResultAndAThrowAnError() {
    String large = "é\u2028\n".repeat(200_000);
    JsonNode shaped =
        json("{'content': [{'type': 'text', 'text': 'a'}], 'structuredContent': {'b': 1}}");

    assertThat(success(client.callTool("give", "value", large))).isEqualTo(large);
    assertThat(success(client.callTool("give", "value", 0))).isEqualTo("0");
    assertThat(success(client.callTool("give"))).isEmpty();
    assertThat(client.callTool("give", "value", json("{'content': [1]}")).toolJson())
        .isEqualTo(json("{'content': [1]}"));
    assertThat(client.callTool("give", "value", shaped).result()).isEqualTo(shaped);
    assertThat(failure(client.callTool("fail"))).isEqualTo("no luck");
    assertThat(failure(client.callTool("fail", "plain", "just text"))).isEqualTo("just text");
  }

  @Test
  void whatAPluginOrItsChildPrintsGoesToTheLog() {
    assertThat(success(client.callTool("shout"))).isEqualTo("done");

    patchbay.process().awaitStderr("\\[my-plugin] from a grandchild");
    assertThat(patchbay.process().stderr())
        .contains("[my-plugin] Started with", "[my-plugin] {\"jsonrpc\"");
  }

  @Test
  void optionsReachNeitherTheLogNorACommandLineNorTheEnvironment() {
    assertThat(success(client.callTool("environment")))
        .contains("north")
        .doesNotContain(SECRET, "PATCHBAY_PLUGIN");
    patchbay.process().awaitStderr("apiKey: '\\[redacted]'");
    assertThat(patchbay.process().stderr()).doesNotContain(SECRET);
    assertThat(
            patchbay
                .process()
                .handle()
                .descendants()
                .flatMap(child -> child.info().commandLine().stream()))
        .anyMatch(line -> line.contains("my-plugin"))
        .noneMatch(line -> line.contains(SECRET));
  }

  @Test
  void aCrashOrAHangCostsOnlyThatCall() {
    assertThat(client.callTool("crash").errorMessage()).contains("my-plugin", "code 3");
    assertThat(client.callTool("hang").errorMessage()).contains("far", "timeoutSeconds");
    assertThat(success(client.callTool("give", "value", "back"))).isEqualTo("back");
  }

  @Test
  void whatCannotBeLoadedIsNamedWithItsCause() {
    patchbay.process().awaitStderr("Server 'broken'.*broken.js: no database");
    patchbay.process().awaitStderr("Server 'absent'.*absent.js: there is no such file");
    patchbay.process().awaitStderr("no tool 'gret'. Use one of \\[greet");
  }
}
