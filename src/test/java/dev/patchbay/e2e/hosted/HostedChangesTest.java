package dev.patchbay.e2e.hosted;

import static dev.patchbay.e2e.hosted.MockApp.recordOf;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Patchbay follows the App, outlasts it, and stays within its request limit. */
@Tag("node")
class HostedChangesTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aReplacedTokenAndANewServerAreTakenUp() {
    Mock remote = remote("remote").option("requiredHeaders", bearer("first-token")).start();
    MockApp app = new MockApp(sandbox, signedIn(remote, "first-token"));
    Client client = app.patchbay().stdio().connect(LEGACY);
    assertThat(client.toolNames()).contains("remote__whoami");

    remote.stop();
    remote.setOption("requiredHeaders", bearer("second-token"));
    remote.listen();
    app.setServers(signedIn(remote, "second-token"), recordOf(remote("new").start()));

    eventually(() -> assertThat(client.callTool("remote__whoami").toolText()).isEqualTo("remote"));
    client.inbox().await("notifications/tools/list_changed");
    assertThat(client.toolNames()).contains("new__whoami");
  }

  @Test
  void theLastKnownServersOutlastTheAppAndARestartButNotTheKey() {
    MockApp app = new MockApp(sandbox, signedIn(remote("remote").start(), "stored-token"));
    Launch launch = app.patchbay();
    Patchbay first = launch.stdio();
    Client client = first.connect(LEGACY);

    app.answer(MockApp.SERVERS, 500, object("error", "Down"));
    client.callTool("pluggedin_discover_tools", "force_refresh", true);
    first.process().awaitStderr("HTTP 500 .*last known servers");
    assertThat(client.callTool("remote__whoami").toolText()).isEqualTo("remote");
    first.process().finish();

    Patchbay second = launch.stdio();
    Client later = second.connect(LEGACY);
    assertThat(later.callTool("remote__whoami").toolText()).isEqualTo("remote");
    assertThat(launch.storedText()).doesNotContain("stored-token", MockApp.KEY);

    app.answer(MockApp.SERVERS, 401, object("error", "No such key: " + MockApp.KEY));
    later.callTool("pluggedin_discover_tools", "force_refresh", true);
    eventually(() -> assertThat(later.toolNames()).doesNotContain("remote__whoami"));
    assertThat(second.process().finish().stderr())
        .contains("Check PLUGGEDIN_API_KEY")
        .doesNotContain(MockApp.KEY);
  }

  @Test
  void aBurstStaysUnderTheAppsLimitAndServersAreNotHeldToIt() {
    MockApp app = new MockApp(sandbox, recordOf(remote("remote").start()));
    app.answer("GET /api/notifications", 200, object("notifications", List.of()));
    Client client = app.patchbay().stdio().connect(LEGACY);

    for (int call = 0; call < 150; call++) {
      assertThat(client.callTool("remote__whoami").toolText()).isEqualTo("remote");
    }
    List<Message> replies =
        Stream.generate(() -> client.callTool("pluggedin_list_notifications")).limit(100).toList();

    assertThat(replies.get(0).toolText()).contains("0 notifications");
    assertThat(replies.get(99).errorMessage()).contains("100 requests a minute", "Try again in");
    assertThat(app.received()).hasSizeLessThan(100);
  }

  private static Mock.Builder remote(String name) {
    return sandbox.mock(name).kind(ServerKind.LEGACY_HTTP).tools("whoami");
  }

  private static JsonNode signedIn(Mock server, String token) {
    return recordOf(server, "streamableHTTPOptions", object("headers", bearer(token)));
  }

  private static Map<String, String> bearer(String token) {
    return Map.of("Authorization", "Bearer " + token);
  }
}
