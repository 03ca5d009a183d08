package dev.patchbay.e2e.catalogs;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A restart lists at once from what an earlier run saw, and lazy servers wait for a call. */
@Tag("node")
class StoredCatalogTest {
  private static final String DISCOVER = "pluggedin_discover_tools";
  private static final String CHANGED = "notifications/tools/list_changed";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aRestartListsWhileTheServerStartsAndThenTellsOfTheDifference() {
    Mock server = server("s").option("instructions", "Be kind.").start();
    Launch launch = catalogued(Config.of(server));
    Path gate = launch.folder().resolve("gate");
    server.setOption("startGate", gate.toString());
    server.setOption("tools", List.of("whoami", "new"));

    Client client = launch.stdio().connect(LEGACY);

    assertThat(client.greeting().path("instructions").asText()).contains("Be kind.");
    assertThat(client.toolNames()).containsExactly("s__whoami");
    assertThat(each(client.list("prompts/list", "prompts"), "name")).containsExactly("s__greet");
    assertThat(each(client.list("resources/list", "resources"), "uri")).containsExactly("s://page");
    Call early = client.start(toolCall("s__whoami"));
    Sandbox.write(gate, "");
    assertThat(early.reply().toolText()).isEqualTo("s");
    client.inbox().await(CHANGED);
    assertThat(client.toolNames()).containsExactly("s__whoami", "s__new");
  }

  @Test
  void aLazyServerIsStartedByItsOwnCallOrRefreshAndByNothingElse() {
    Mock called = server("called").start();
    Mock refreshed = server("refreshed").start();
    Mock idle = server("idle").start();
    Config config = Config.of().set("builtinTools", List.of(DISCOVER));
    for (Mock server : List.of(called, refreshed, idle)) {
      config.server(server, "lazy", true, "env", object("A", "1", "B", "2", "C", "3", "D", "4"));
    }
    Launch launch = catalogued(config);
    refreshed.setOption("tools", List.of("whoami", "new"));
    Patchbay gateway = launch.stdio();
    Client client = gateway.connect(LEGACY);

    client.request("logging/setLevel", "level", "debug").result();
    assertThat(client.toolNames()).contains("idle__whoami");
    assertThat(client.callTool(DISCOVER).toolText())
        .contains("**idle__whoami**", "**idle__greet**", "**idle://page**");
    assertThat(client.callTool("called__whoami").toolText()).isEqualTo("called");
    assertThat(client.readResource("called://page").resourceText()).startsWith("called:");
    assertThat(client.callTool(DISCOVER, "server_uuid", "refreshed", "force_refresh", true).text())
        .contains("background", "refreshed__whoami")
        .doesNotContain("idle");
    client.inbox().await(CHANGED);
    assertThat(client.toolNames()).contains("refreshed__new");

    gateway.process().finish();
    assertThat(idle.journal().events("start")).hasSize(1);
  }

  @Test
  void aStoredServerIsLazyAndAnEditedOneIsAskedAgain() {
    Mock server = server("s").start();
    Launch launch = sandbox.patchbay();
    launch.succeed(
        Stream.concat(Stream.of("server", "add", "s", "--"), server.command().stream())
            .toArray(String[]::new));
    assertThat(toolsOfOneRun(launch)).contains("s__whoami");
    server.setOption("tools", List.of("other"));

    assertThat(toolsOfOneRun(launch)).contains("s__whoami");
    assertThat(server.journal().events("start")).hasSize(1);

    launch.succeed("server", "set", "s", "env.MODE=2");
    assertThat(toolsOfOneRun(launch)).contains("s__other").doesNotContain("s__whoami");
  }

  @Test
  void aRequiredServerIsStartedOnceAndItsFailureIsPatchbays() {
    Mock server = server("s").start();
    Launch launch = catalogued(Config.of().server(server, "required", true));
    assertThat(server.journal().events("start")).hasSize(1);
    server.setOption("failOnStart", "no licence");

    Child.Exit exit = launch.run("serve", "--port", "0");

    assertThat(exit.code()).isOne();
    assertThat(exit.stderr()).contains("'s'", "no licence").doesNotContain("listening");
  }

  private static Mock.Builder server(String name) {
    return sandbox.mock(name).tools("whoami").prompts("greet").resources(name + "://page");
  }

  private static Launch catalogued(Config config) {
    Launch launch = sandbox.patchbay(config);
    toolsOfOneRun(launch);
    return launch;
  }

  private static List<String> toolsOfOneRun(Launch launch) {
    Patchbay gateway = launch.stdio();
    Client client = gateway.connect(LEGACY);
    List<String> tools = client.toolNames();
    Stream.of("prompts/list", "resources/list", "resources/templates/list")
        .forEach(client::request);
    gateway.process().finish();
    return tools;
  }
}
