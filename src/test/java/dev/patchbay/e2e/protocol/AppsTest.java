package dev.patchbay.e2e.protocol;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The {@code ui://} page that a tool names can be read, listed or not, and is its server's own. */
@Tag("node")
class AppsTest {
  private static final String EXTENSION = META_PREFIX + "ui";
  private static final JsonNode EXTENSIONS =
      object(EXTENSION, json("{'mimeTypes':['text/html;profile=mcp-app']}"));
  private static final String SHARED = "ui://app/index.html";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    gateway = sandbox.patchbay(Config.of(server("maps", LEGACY), server("charts", MODERN))).serve();
    // A mock serves an unlisted page once it has linked to it. Links route only for this session.
    Client linker = gateway.connect(LEGACY);
    for (String server : List.of("maps", "charts")) {
      linker.callTool(server + "__link", "uri", SHARED).result();
      linker.callTool(server + "__link", "uri", "ui://" + server + "/own.html").result();
    }
  }

  @ParameterizedTest
  @CsvSource({"LEGACY, maps", "LEGACY, charts", "MODERN, maps", "MODERN, charts"})
  void anUnlistedPageKeepsItsUriAndResolves(Era era, String server) {
    Client client = gateway.connect(era);
    String uri = "ui://" + server + "/own.html";

    assertThat(metaOf(client, server + "__own")).isEqualTo(meta(uri));
    assertThat(client.readResource(uri).resourceText()).isEqualTo(server + ":" + uri);
  }

  @ParameterizedTest
  @CsvSource({"LEGACY, maps", "LEGACY, charts", "MODERN, maps", "MODERN, charts"})
  void eachOfTwoServersWithOneUriShowsItsOwnPage(Era era, String server) {
    Client client = gateway.connect(era);
    JsonNode meta = metaOf(client, server + "__shared");
    String uri = meta.at("/ui/resourceUri").asText();

    Message page = client.readResource(uri);

    assertThat(uri).startsWith("ui://");
    assertThat(meta).isEqualTo(meta(uri));
    assertThat(page.resourceText()).isEqualTo(server + ":" + SHARED);
    assertThat(page.result().at("/contents/0/uri").asText()).isEqualTo(uri);
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void clientAndServersLearnOfEachOthersSupport(Era era) {
    Client client = gateway.client(era).capability("extensions", EXTENSIONS).connect();

    assertThat(client.greeting().at("/capabilities/extensions")).isEqualTo(EXTENSIONS);
    assertThat(client.callTool("maps__capabilities").toolJson().get("extensions"))
        .isEqualTo(EXTENSIONS);
    assertThat(client.callTool("charts__capabilities").toolJson().get("extensions"))
        .isEqualTo(EXTENSIONS);
  }

  private static Mock server(String name, Era era) {
    return sandbox
        .mock(name)
        .era(era)
        .tools(
            "link", "capabilities", app("own", "ui://" + name + "/own.html"), app("shared", SHARED))
        .option(
            "capabilities",
            object("tools", object(), "resources", object(), "extensions", EXTENSIONS))
        .start();
  }

  private static JsonNode app(String name, String uri) {
    return object("name", name, "inputSchema", object("type", "object"), "_meta", meta(uri));
  }

  /** Names the page in the current way and in the older, flat one, as the Apps SDK does. */
  private static JsonNode meta(String uri) {
    return object(
        "ui", object("resourceUri", uri, "visibility", List.of("app")), "ui/resourceUri", uri);
  }

  private static JsonNode metaOf(Client client, String tool) {
    return client
        .list("tools/list", "tools")
        .valueStream()
        .filter(listed -> listed.path("name").asText().equals(tool))
        .findFirst()
        .orElseThrow()
        .get("_meta");
  }
}
