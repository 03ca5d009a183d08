package dev.patchbay.e2e.console;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What members, admins and the operator may do, over plain HTTP. */
@Tag("node")
class RolesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String SECRET = "CANARY-77c1-secret";

  private static Patchbay patchbay;
  private static String adminKey;
  private static String otherKey;
  private static Visitor operator;
  private static Visitor admin;
  private static Visitor member;

  @BeforeAll
  static void serve() {
    Launch launch =
        sandbox
            .patchbay(
                new Config()
                    .set("workspaces", object("research", object("mcpServers", object())))
                    .set("allowCommands", List.of("node")))
            .env("OWN", SECRET);
    patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
    adminKey = operator.newKey("admin", "on");
    admin = Visitor.withKey(patchbay, adminKey);
    member = Visitor.withKey(patchbay, admin.newKey());
    otherKey =
        launch.succeed("key", "create", "--workspace", "research", "--admin", "--user", "stranger");
  }

  private static JsonNode environmentOf(String server) {
    return patchbay
        .connect(Era.MODERN, adminKey)
        .callTool(server + "__process")
        .toolJson()
        .path("env");
  }

  private static String newServer() {
    return ServersJourneyTest.lineOf(sandbox.mock("mock").tools("process").start())
        .replaceFirst("\\S+", "node");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "add",
        "paste",
        "registry",
        "install",
        "preview",
        "restart",
        "approve",
        "switch-tool",
        "reword-tool",
        "presentation",
        "target",
        "sign-in",
        "secret",
        "enable",
        "remove"
      })
  void aMemberChangesNoServer(String action) {
    assertThat(member.post("/servers/" + action).status()).isEqualTo(403);
  }

  @Test
  void aMemberSeesNeitherServersNorKeys() {
    assertThat(member.get("/servers").status()).isEqualTo(403);
    assertThat(member.get("/servers/rows").status()).isEqualTo(403);
    assertThat(member.post("/clients/keys").status()).isEqualTo(403);
    assertThat(member.get("/clients").body())
        .contains("YOUR_KEY")
        .doesNotContain(adminKey.substring(3, 11), "JAVA_HOME");
  }

  @Test
  void anAdminReachesOnlyTheirOwnWorkspace() {
    assertThat(admin.get("/workspaces").status()).isEqualTo(403);
    assertThat(admin.post("/workspaces", "name", "mine").status()).isEqualTo(403);
    assertThat(admin.post("/frame/workspace", "workspace", "research").status()).isEqualTo(403);
    assertThat(admin.post("/clients/keys/" + otherKey.substring(3, 11) + "/revoke").status())
        .isEqualTo(404);
    assertThat(admin.get("/clients").body()).doesNotContain("stranger", "research");
    assertThat(admin.post("/clients/keys", "user", "operator").status()).isEqualTo(403);
    assertThat(admin.post("/clients/keys", "user", "a colleague").status()).isEqualTo(403);
  }

  @Test
  void onlyWhatTheOperatorEntersGetsVariables() {
    Path file = Sandbox.write(sandbox.newFolder().resolve("secret"), SECRET);
    String secrets = "A=${OWN}\nB=${file:" + file + "}";

    operator
        .post("/servers/add", "name", "own", "target", newServer(), "secrets", secrets)
        .status();
    admin
        .post("/servers/add", "name", "foreign", "target", newServer(), "secrets", secrets)
        .status();

    assertThat(environmentOf("own").path("A").asText()).isEqualTo(SECRET);
    assertThat(environmentOf("foreign").toString()).contains("${OWN}").doesNotContain(SECRET);
  }

  @Test
  void anAdminIsHeldToTheAllowedCommandsAndHosts() {
    Mock local = sandbox.mock("local").kind(ServerKind.LEGACY_HTTP).start();

    assertThat(admin.post("/servers/add", "name", "shell", "target", "sh -c true").body())
        .contains("allowCommands");
    assertThat(
            admin.post("/servers/paste", "config", "[mcp_servers.shell]\ncommand = \"sh\"").body())
        .contains("allowCommands");
    assertThat(
            admin.post("/servers/paste", "config", "must: {command: node, required: true}").body())
        .contains("Only the operator");
    admin.post("/servers/add", "name", "local", "target", local.url()).status();

    Wait.until(
        "the refusal", () -> admin.get("/servers/status?name=local").body().contains("allowHosts"));
    assertThat(local.journal().events()).hasSize(local.journal().events("start").size());
  }

  @Test
  void anAdminCannotLeadASecretElsewhere() {
    operator
        .post("/servers/add", "name", "trusted", "target", newServer(), "secrets", "A=" + SECRET)
        .status();
    admin
        .post("/servers/add", "name", "shared", "target", newServer(), "secrets", "A=" + SECRET)
        .status();

    assertThat(admin.post("/servers/target?name=trusted", "target", newServer()).status())
        .isEqualTo(403);
    assertThat(
            admin.post("/servers/secret?name=trusted", "secret", "B", "value", "${OWN}").status())
        .isEqualTo(403);
    assertThat(admin.post("/servers/presentation?name=trusted", "prefix", "fine").status())
        .isEqualTo(204);
    assertThat(admin.post("/servers/target?name=shared", "target", newServer()).status())
        .isEqualTo(204);

    assertThat(environmentOf("fine").has("A")).isTrue();
    assertThat(environmentOf("shared").has("A")).isFalse();
  }
}
