package dev.patchbay.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.config.PastedConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.net.URL;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each client's entry is read back as that client's file would be. */
class RemoteEntryTest {
  private static final String URL = "https://mcp.example.com/w/a%20b/mcp";

  @ParameterizedTest
  @EnumSource
  void anEntryHoldsTheUrlAndTheKeyIfThereIsOne(ClientApp client) {
    Fields keyed = entryIn(new RemoteEntry(URL, "pb_1", GatewayEntry.ON_PATH).asFileOf(client));
    Fields open = entryIn(new RemoteEntry(URL, null, GatewayEntry.ON_PATH).asFileOf(client));

    if (client == ClientApp.CLAUDE_DESKTOP) {
      assertThat(keyed.elements("args"))
          .map(Json::plain)
          .containsExactly("--url", URL, "--header", "Authorization: Bearer pb_1");
    } else {
      assertThat(keyed.text("url")).isEqualTo(URL);
      assertThat(keyed.fields("headers").text("Authorization")).isEqualTo("Bearer pb_1");
    }
    assertThat(open.toString()).contains(URL).doesNotContain("Authorization");
  }

  private static Fields entryIn(String file) {
    return Json.parse(PastedConfig.read(file).entries().get("patchbay")).fields();
  }
}
