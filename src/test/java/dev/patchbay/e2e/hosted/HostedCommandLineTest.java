package dev.patchbay.e2e.hosted;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The plugged.in proxy's command lines and HTTP requests work as they are. */
@Tag("node")
class HostedCommandLineTest {
  private static final String LIST = "{\"jsonrpc\":\"2.0\",\"method\":\"tools/list\",\"id\":1}";
  private static final String PING = "{\"jsonrpc\":\"2.0\",\"method\":\"ping\",\"id\":1}";
  private static final String SESSION = "mcp-session-id";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static MockApp app;

  @BeforeAll
  static void start() {
    Mock server = sandbox.mock("s").kind(ServerKind.LEGACY_HTTP).tools("whoami").start();
    app = new MockApp(sandbox, MockApp.recordOf(server));
  }

  @Test
  void flagsBeatVariablesAndUnknownArgumentsAreIgnored() {
    MockApp other = new MockApp(sandbox);
    Patchbay proxy =
        other
            .patchbay()
            .env("PLUGGEDIN_API_KEY", "outdated")
            .options(
                "--pluggedin-api-key", MockApp.KEY, "--pluggedin-api-base-url", app.url() + "/")
            .options("--report", "yes", "--transport", "sse")
            .stdio();

    assertThat(proxy.connect(LEGACY).callTool("s__whoami").toolText()).isEqualTo("s");
    assertThat(other.received()).isEmpty();
    assertThat(proxy.process().finish().code()).isZero();
  }

  @Test
  void aListOpensASessionThatLaterRequestsUseAndEnd() {
    Patchbay proxy = serve(app.patchbay().env("PORT", "0"));

    Exchange list = proxy.http().post(LIST);
    String session = list.header(SESSION);
    Exchange call =
        proxy
            .http()
            .header(SESSION, session)
            .post(Request.of("tools/call", "name", "s__whoami").id(2));

    assertThat(proxy.url().getPort()).isNotEqualTo(12006);
    assertThat(each(list.reply().result().get("tools"), "name"))
        .contains("s__whoami", "pluggedin_create_document")
        .hasSize(13);
    assertThat(call.reply().toolText()).isEqualTo("s");
    assertThat(proxy.health())
        .isEqualTo(json("{'status':'ok','transport':'streamable-http','sessions':1}"));
    assertThat(proxy.http().header(SESSION, session).send("GET").status()).isEqualTo(200);
    assertThat(proxy.http().header(SESSION, session).send("DELETE").body())
        .contains("\"success\":true");
    assertThat(proxy.health().path("sessions").asInt()).isZero();
  }

  @Test
  void theAccountsKeyIsTheBearerAndStatelessGivesNoSession() {
    Patchbay proxy =
        serve(app.patchbay().options("--port", "0", "--require-api-auth", "--stateless"));

    Exchange stranger = proxy.http().post(LIST);
    Exchange ping = proxy.http().header("Authorization", "Bearer " + MockApp.KEY).post(PING);

    assertThat(stranger.status()).isEqualTo(401);
    assertThat(stranger.reply().errorCode()).isEqualTo(-32001);
    assertThat(stranger.reply().id().asInt()).isOne();
    assertThat(proxy.http().header("Authorization", "Bearer other").post(PING).status())
        .isEqualTo(401);
    assertThat(ping.reply().result()).isEqualTo(object());
    assertThat(ping.header(SESSION)).isNull();
    assertThat(proxy.connect(MODERN, MockApp.KEY).callTool("s__whoami").toolText()).isEqualTo("s");
    assertThat(proxy.health().path("status").asText()).isEqualTo("ok");
  }

  @Test
  void theHelpNamesItsFlags() {
    assertThat(app.patchbay().succeed("--help"))
        .contains("--pluggedin-api-key", "--pluggedin-api-base-url", "--require-api-auth");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ws://127.0.0.1", "http://"})
  void aBaseUrlThatCannotWorkIsNamed(String url) {
    Child.Exit exit = app.patchbay().run("--pluggedin-api-base-url", url);

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains("--pluggedin-api-base-url");
  }

  private static Patchbay serve(Launch launch) {
    return launch.listening(
        launch.spawn("--transport", "streamable-http", "--pluggedin-api-key", MockApp.KEY));
  }
}
