package dev.patchbay.e2e.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.e2e.api.ApiClient;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The registry, through the JSON API. */
class RegistryApiTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aServerIsFoundAndInstalledOnceItsValuesAreGiven() throws IOException {
    MockRegistry registry = sandbox.own(new MockRegistry());
    registry.publish(
        "com.example/notes",
        "1.0.0",
        "active",
        "'description':'Notes','remotes':[{'type':'streamable-http','url':'"
            + registry.url()
            + "/mcp','headers':[{'name':'X-Key','isRequired':true,'isSecret':true}]}]");
    Launch launch = sandbox.patchbay(new Config().set("registry", registry.url()));
    String key = launch.succeed("key", "create", "--admin");
    ApiClient admin = new ApiClient(launch.serve(), key);

    assertThat(Json.each(admin.get("/registry?query=notes"), "name"))
        .containsExactly("com.example/notes");
    assertThat(admin.refusal("POST", "/registry", "{'server':'com.example/notes'}"))
        .startsWith("400")
        .contains("X-Key");
    JsonNode installed =
        admin.ok(
            "POST", "/registry", "{'server':'com.example/notes','values':{'X-Key':'hunter2'}}");

    assertThat(installed.get("name").asText()).isEqualTo("notes");
    assertThat(installed + launch.storedText()).doesNotContain("hunter2");
  }
}
