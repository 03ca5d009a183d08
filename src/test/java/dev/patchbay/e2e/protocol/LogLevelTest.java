package dev.patchbay.e2e.protocol;

import static dev.patchbay.e2e.protocol.Servers.ofEveryKind;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Request.META_PREFIX;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each caller hears a server's log at its own level, whatever others have asked for. */
@Tag("node")
class LogLevelTest {
  private static final List<String> LEVELS = List.of("debug", "info", "warning", "error");

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    gateway = sandbox.patchbay(ofEveryKind(sandbox)).serve();
  }

  @ParameterizedTest
  @EnumSource(ServerKind.class)
  void oneCallersLevelDoesNotChangeAnothers(ServerKind server) {
    for (Era era : Era.values()) {
      assertThat(heard(gateway.connect(era), "error", server)).containsExactly("error");
      assertThat(heard(gateway.connect(era), "debug", server)).isEqualTo(LEVELS);
      assertThat(heard(gateway.connect(era), "warning", server))
          .containsExactly("warning", "error");
    }
  }

  @ParameterizedTest
  @EnumSource(ServerKind.class)
  void aModernRequestThatNamesNoLevelHearsNothing(ServerKind server) {
    Client client = gateway.connect(MODERN);
    heard(client, "debug", server);

    assertThat(levelsIn(client.start(log(server)))).isEmpty();
  }

  @Test
  void aSessionsLevelHoldsUntilItIsChanged() {
    Client client = gateway.connect(LEGACY);
    heard(client, "debug", ServerKind.LEGACY_STDIO);

    assertThat(heard(client, "error", ServerKind.LEGACY_STDIO)).containsExactly("error");
    assertThat(levelsIn(client.start(log(ServerKind.MODERN_STDIO)))).containsExactly("error");
  }

  @Test
  void anIdleClientHearsNothingOfAnothersCall() {
    Client idle = gateway.connect(LEGACY).listen();
    heard(idle, "emergency", ServerKind.LEGACY_STDIO);
    idle.request("logging/setLevel", "level", "debug").result();

    heard(gateway.connect(LEGACY), "debug", ServerKind.LEGACY_STDIO);
    idle.callTool("LEGACY_STDIO__add", "entry", "last_on_the_stream");

    idle.inbox().await("notifications/tools/list_changed");
    assertThat(idle.inbox().withMethod("notifications/message")).isEmpty();
  }

  @Test
  void anUnknownLevelIsRefused() {
    Request modern = log(ServerKind.LEGACY_STDIO).meta(META_PREFIX + "logLevel", "loud");

    assertThat(gateway.connect(MODERN).request(modern).errorCode()).isEqualTo(-32602);
    assertThat(gateway.connect(LEGACY).request("logging/setLevel", "level", "loud").errorCode())
        .isEqualTo(-32602);
  }

  /** Asks for the level, has the server log at several, and gives those that came with the call. */
  private static List<String> heard(Client client, String level, ServerKind server) {
    if (client.era() == MODERN) {
      return levelsIn(client.start(log(server).meta(META_PREFIX + "logLevel", level)));
    }
    client.request("logging/setLevel", "level", level).result();
    return levelsIn(client.start(log(server)));
  }

  private static Request log(ServerKind server) {
    return toolCall(server + "__log", "levels", LEVELS);
  }

  private static List<String> levelsIn(Call call) {
    call.reply().result();
    return call.exchange().inbox().withMethod("notifications/message").stream()
        .map(line -> line.params().path("level").asText())
        .toList();
  }
}
