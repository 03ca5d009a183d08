package dev.patchbay.e2e.library;

import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Servers whose resources are searched along with the documents. */
@Tag("node")
class IndexedServerTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock wiki(Era era) {
    return sandbox
        .mock("wiki")
        .era(era)
        .option("extras", List.of("pages"))
        .option(
            "resources",
            List.of(
                page("Home", "# Mascot\nOur wombat.", "text/markdown"),
                page("Logo", "A drawn wombat.", "image/png")))
        .start();
  }

  private static ObjectNode page(String name, String text, String type) {
    return object("uri", "wiki://" + name, "name", name, "description", text, "mimeType", type);
  }

  private static void awaitTitles(Reader reader, String word, String... titles) {
    Wait.eventually(() -> assertThat(reader.titlesWith(word)).containsExactly(titles));
  }

  private static Config indexing(Mock server, Object... more) {
    return Reader.withLibrary()
        .server(server.name(), server.entry().put("index", true).setAll(object(more)))
        .limit("callsPerMinute", 0);
  }

  @ParameterizedTest
  @EnumSource(Era.class)
  void resourcesAreFoundAndFollowTheirServer(Era era) {
    Mock wiki = wiki(era);
    Launch launch = sandbox.patchbay(indexing(wiki));
    Reader reader = new Reader(launch.stdio().connect(Era.MODERN));

    awaitTitles(reader, "wombat", "Home");
    JsonNode hit = reader.search("wombat").get(0);
    assertThat(List.of("uri", "server", "heading"))
        .map(key -> hit.get(key).asText())
        .containsExactly("wiki://Home", "wiki", "Mascot");
    assertThat(reader.listed()).isEmpty();
    assertThat(reader.update(hit.get("id").asText(), "append", "x").errorMessage())
        .contains("read-only");

    reader
        .client()
        .callTool("wiki__write", "uri", "wiki://Home", "content", "Now a koala.")
        .result();
    awaitTitles(reader, "koala", "Home");
    assertThat(reader.titlesWith("wombat")).isEmpty();

    reader
        .client()
        .callTool("wiki__add", "list", "resources", "entry", page("News", "A dingo.", "text/plain"))
        .result();
    awaitTitles(reader, "dingo", "News");

    reader.client().callTool("wiki__remove", "list", "resources", "name", "Home").result();
    awaitTitles(reader, "koala");
  }

  @Test
  void unannouncedChangesAreCaughtByThePeriodAndAllGoesWithTheFlag() {
    Mock wiki = wiki(Era.LEGACY);
    Launch launch = sandbox.patchbay(indexing(wiki, "indexSeconds", 0.5));
    Patchbay gateway = launch.stdio();
    Reader reader = new Reader(gateway.connect(Era.LEGACY));
    awaitTitles(reader, "wombat", "Home");

    reader
        .client()
        .callTool("wiki__write", "uri", "wiki://Home", "content", "Now a koala.", "announce", false)
        .result();
    awaitTitles(reader, "koala", "Home");

    Sandbox.write(launch.configFile(), Reader.withLibrary(wiki).toString());
    gateway.process().awaitStderr("Reloaded the config");
    assertThat(reader.search("koala")).isEmpty();

    // A search from the command line shows what is still stored, and fetches nothing.
    gateway.process().finish();
    Sandbox.write(launch.configFile(), indexing(wiki).toString());
    assertThat(Reader.succeeded(launch.run("search", "koala"))).contains("Found 0");
  }

  @Test
  void onlyKeysThatMayReadAServersResourcesFindThem() {
    Launch launch = sandbox.patchbay(indexing(wiki(Era.LEGACY)));
    String wide = Reader.newKey(launch, "--tools", "pluggedin_*,wiki__*");
    String narrow = Reader.newKey(launch, "--tools", "pluggedin_*,wiki__echo");
    Patchbay gateway = launch.serve();
    Reader allowed = Reader.withKey(gateway, wide);
    Reader denied = Reader.withKey(gateway, narrow);

    awaitTitles(allowed, "wombat", "Home");

    assertThat(denied.search("wombat")).isEmpty();
    assertThat(
            denied
                .call("get_document", "documentId", allowed.search("wombat").at("/0/id"))
                .errorMessage())
        .contains("no document");
    assertThat(Reader.succeeded(launch.run("search", "wombat"))).contains("URI: wiki://Home");
  }

  @Test
  void aWorkspaceThatIsNotActiveIsIndexedForItsOwnUsersAlone() {
    JsonNode servers = object("wiki", wiki(Era.LEGACY).entry().put("index", true));
    Launch launch =
        sandbox.patchbay(
            Reader.withLibrary().set("workspaces", object("team", object("mcpServers", servers))));
    String member = Reader.newKey(launch, "--workspace", "team");
    String outsider = Reader.newKey(launch);
    Patchbay gateway = launch.serve();

    awaitTitles(Reader.withKey(gateway, member), "wombat", "Home");

    assertThat(Reader.withKey(gateway, outsider).search("wombat")).isEmpty();
  }

  @Test
  void aServerWithCredentialsForEachUserCannotBeIndexed() {
    Config config =
        new Config()
            .server(
                "mail", json("{'url':'http://127.0.0.1:1/mcp','credentials':'user','index':true}"));

    Child.Exit exit = sandbox.patchbay(config).run("doctor");

    assertThat(exit.code()).isNotZero();
    assertThat(exit.stdout() + exit.stderr()).contains("credentials of their own");
  }
}
