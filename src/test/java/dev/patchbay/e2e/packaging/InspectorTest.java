package dev.patchbay.e2e.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code scripts/inspect.sh} puts the official Inspector in front of Patchbay. */
@Tag("node")
class InspectorTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private final String config = Config.of(sandbox.mock("notes").tools("whoami").start()).toString();
  private final Path home = sandbox.newFolder().resolve("my home");
  private final Launch inspector =
      sandbox
          .patchbay()
          .launcher(Checkout.ROOT.resolve("scripts/inspect.sh"))
          .env("PATCHBAY_HOME", home.toString());

  @Test
  void itListsTheToolsOfTheHomesConfig() {
    Sandbox.write(home.resolve("config.json"), config);

    JsonNode list = Json.parse(inspector.succeed("--cli", "--method", "tools/list", "--strict"));

    assertThat(list.get("tools").findValuesAsText("name")).containsExactly("notes__whoami");
  }

  @Test
  void itCallsAToolOfANamedConfigAsAModernClient() {
    Sandbox.write(inspector.folder().resolve("my servers.json"), config);
    inspector.options("--protocol-era", "modern", "--method", "tools/call");

    String result = inspector.succeed("--cli", "my servers.json", "--tool-name", "notes__whoami");

    assertThat(Json.parse(result).at("/content/0/text").asText()).isEqualTo("notes");
  }
}
