package dev.patchbay.e2e.plugins;

import static dev.patchbay.e2e.plugins.Entries.config;
import static dev.patchbay.e2e.plugins.Entries.failure;
import static dev.patchbay.e2e.plugins.Entries.plugin;
import static dev.patchbay.e2e.plugins.Entries.success;
import static dev.patchbay.e2e.plugins.Entries.tool;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Sandbox.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One Patchbay has the default paths. The other allows all of its folder, and one beside it. */
@Tag("node")
class FilesystemTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Path plainFolder;
  private static Client plain;
  private static Path folder;
  private static Path data;
  private static Path outside;
  private static Client wide;
  private static String ownEnvironment;

  @BeforeAll
  static void start() throws IOException {
    Launch defaults = sandbox.patchbay().config(config(everyTool()));
    plainFolder = defaults.folder();
    plain = defaults.stdio().connect(LEGACY);

    outside = sandbox.newFolder();
    data = Files.createDirectory(outside.resolve("data"));
    Launch launch = sandbox.patchbay();
    folder = launch.folder();
    write(outside.resolve("secret.txt"), "outside");
    write(outside.resolve("data-old/secret.txt"), "outside");
    write(folder.resolve(".env"), "KEY=private");
    write(folder.resolve("server.js"), "");
    write(launch.home().resolve("key"), "private");
    write(folder.resolve("ext/main.js"), "export default { tools: {} };");
    Files.createSymbolicLink(folder.resolve("current"), Path.of("ext"));
    ObjectNode files =
        everyTool().set("allowedPaths", Json.tree(List.of(".", data.toString(), "/proc")));
    ObjectNode external = plugin("current/main.js").put("type", "external");
    Config config =
        new Config()
            .server("idle", Config.command(List.of("node", "server.js")))
            .set("builtinTools", false)
            .set("plugins", List.of(files, external));
    Patchbay patchbay = launch.config(config.toString()).stdio();
    ownEnvironment = "/proc/" + patchbay.process().handle().pid() + "/environ";
    wide = patchbay.connect(LEGACY);
  }

  private static ObjectNode everyTool() {
    return plugin(
        "filesystem",
        tool("read_file"),
        tool("write_file"),
        tool("list_directory"),
        tool("file_info"),
        tool("delete_file"));
  }

  @Test
  void aFileIsWrittenListedDescribedReadAndDeleted() {
    String content = "größe\r\n☃";
    success(plain.callTool("write_file", "path", "notes/new/a.txt", "content", content));

    assertThat(plainFolder.resolve("notes/new/a.txt")).hasBinaryContent(content.getBytes(UTF_8));
    assertThat(plain.callTool("list_directory", "path", "notes/new").toolJson().get("entries"))
        .isEqualTo(json("[{'name': 'a.txt', 'type': 'file', 'size': 12}]"));
    assertThat(plain.callTool("file_info", "path", "notes").toolJson().get("type").asText())
        .isEqualTo("directory");
    assertThat(success(plain.callTool("read_file", "path", plainFolder + "/notes/new/a.txt")))
        .isEqualTo(content);
    assertThat(failure(plain.callTool("delete_file", "path", "notes/new"))).contains("directory");
    success(plain.callTool("delete_file", "path", "notes/new/a.txt"));
    assertThat(failure(plain.callTool("read_file", "path", "notes/new/a.txt")))
        .contains("no such file");
  }

  @Test
  void byDefaultDotFilesAndOtherFoldersAreOutOfReach() throws IOException {
    write(plainFolder.resolve(".git/config"), "hidden");
    Files.createSymbolicLink(plainFolder.resolve("git"), Path.of(".git"));

    for (String path : List.of(".git/config", "git/config", "a/.npmrc", outside + "/secret.txt")) {
      assertThat(failure(plain.callTool("read_file", "path", path))).contains("allowedPaths");
      assertThat(failure(plain.callTool("write_file", "path", path, "content", "")))
          .contains("allowedPaths");
    }
    assertThat(Json.each(plain.callTool("list_directory").toolJson().get("entries"), "name"))
        .contains("patchbay.json")
        .doesNotContain(".git", "home");
    assertThat(success(plain.callTool("read_file", "path", "patchbay.json"))).contains("plugins");
    success(
        wide.callTool("write_file", "path", ".gitignore", "content", "named paths have dot-files"));
  }

  @Test
  void noSpellingOfAPathLeadsOutside() throws IOException {
    Files.createSymbolicLink(data.resolve("file"), outside.resolve("secret.txt"));
    Files.createSymbolicLink(data.resolve("folder"), outside.resolve("data-old"));
    Files.createSymbolicLink(data.resolve("dangling"), outside.resolve("made.txt"));

    for (String path :
        List.of(
            "/../secret.txt",
            "-old/secret.txt",
            "/file",
            "/folder/secret.txt",
            "/folder/../secret.txt",
            "/folder/new/made.txt",
            "/dangling",
            "/absent/../../secret.txt",
            "/absent/../file")) {
      for (String name : List.of("read_file", "write_file", "file_info", "list_directory")) {
        assertThat(failure(wide.callTool(name, "path", data + path, "content", "changed")))
            .contains("outside \"allowedPaths\"");
      }
    }
    failure(wide.callTool("delete_file", "path", data + "/folder/secret.txt"));
    success(wide.callTool("delete_file", "path", data + "/file"));
    assertThat(outside.resolve("secret.txt")).hasContent("outside");
    assertThat(outside.resolve("made.txt")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "patchbay.json",
        "PATCHBAY.json",
        "plugins",
        "plugins/new.js",
        "Plugins/a/b.txt",
        "ext/main.js",
        "ext/helper.mjs",
        "node_modules/a/index.js",
        "package.json",
        "server.js"
      })
  void theConfigAndCodeThatRunsAreNeverChanged(String path) {
    assertThat(failure(wide.callTool("write_file", "path", path, "content", "x")))
        .contains("code that Patchbay runs");
    assertThat(failure(wide.callTool("delete_file", "path", path)))
        .contains("code that Patchbay runs");
  }

  @Test
  void aLinkOnTheWayToAPluginIsNotDeleted() {
    assertThat(failure(wide.callTool("delete_file", "path", "current"))).contains("own files");
    success(wide.callTool("write_file", "path", "ext/notes.md", "content", "not code"));
  }

  @Test
  void keysAndDataAreNeverTouchedUnderAnyName() throws IOException {
    Files.createSymbolicLink(folder.resolve("soft"), folder.resolve(".env"));
    Files.createLink(folder.resolve("hard-env"), folder.resolve(".env"));
    Files.createLink(folder.resolve("hard-key"), folder.resolve("home/key"));

    for (String path :
        List.of(".env", ".ENV", "soft", "hard-env", "hard-key", "home", "home/key", "home/new")) {
      for (String name : wide.toolNames()) {
        assertThat(failure(wide.callTool(name, "path", path, "content", "x")))
            .contains("own keys or data");
      }
    }
    assertThat(failure(wide.callTool("read_file", "path", ownEnvironment))).contains("own keys");
    assertThat(folder.resolve(".env")).hasContent("KEY=private");
  }

  @Test
  void aWriteReplacesTheFileInOneStepAndKeepsItsMode() throws IOException {
    Path file = write(data.resolve("atomic/run"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
    Path link = Files.createSymbolicLink(data.resolve("to-run"), file);

    try (var reader = Files.newInputStream(file)) {
      success(wide.callTool("write_file", "path", link.toString(), "content", "new"));
      assertThat(reader).hasContent("old");
    }

    assertThat(link).isSymbolicLink().hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rwxr-x---");
    assertThat(file.getParent().toFile().list()).containsExactly("run");
  }

  @Test
  void contentIsBoundedOnlyByTheSizeOfAMessage() {
    success(plain.callTool("write_file", "path", "large", "content", "x".repeat(21_000_000)));

    assertThat(plainFolder.resolve("large")).hasSize(21_000_000);
  }

  @Test
  void whatIsNotOrdinaryTextIsRefusedWithoutBlocking() throws IOException {
    sandbox.start(new ProcessBuilder("mkfifo", plainFolder + "/pipe")).finish();
    Files.write(plainFolder.resolve("binary"), new byte[] {(byte) 0xff, 0, 1});
    Files.write(plainFolder.resolve("huge"), new byte[10 * 1024 * 1024 + 1]);
    Files.createSymbolicLink(plainFolder.resolve("circle"), Path.of("circle"));

    Map.of(
            "pipe",
            "not a regular file",
            "binary",
            "not UTF-8",
            "huge",
            "larger than",
            "circle",
            "circle.",
            "a\0",
            "not a path")
        .forEach(
            (path, reason) ->
                assertThat(failure(plain.callTool("read_file", "path", path))).contains(reason));
    assertThat(failure(plain.callTool("write_file", "path", "pipe", "content", "")))
        .contains("not a regular file");
    assertThat(failure(plain.callTool("list_directory", "path", "pipe")))
        .contains("not a directory");
  }

  @Test
  void eachToolHasItsOwnOptionsAndThePluginsAreTheDefault() {
    Path logs = write(sandbox.newFolder().resolve("app.log"), "started").getParent();
    ObjectNode viewer =
        plugin(
            "filesystem",
            tool("read_file", "allowedPaths", List.of(logs.toString())),
            tool("list_directory"),
            tool("file_info", "allowedPaths", List.of()),
            tool("write_file"),
            tool("delete_file", "readonly", false));
    Launch launch = sandbox.patchbay().config(config(viewer.put("readonly", true)));
    write(launch.folder().resolve("old.txt"), "");
    Client client = launch.stdio().connect(LEGACY);

    assertThat(success(client.callTool("read_file", "path", logs + "/app.log")))
        .isEqualTo("started");
    failure(client.callTool("read_file", "path", "old.txt"));
    failure(client.callTool("list_directory", "path", logs.toString()));
    failure(client.callTool("file_info", "path", "old.txt"));
    assertThat(failure(client.callTool("write_file", "path", "old.txt", "content", "")))
        .contains("readonly");
    success(client.callTool("delete_file", "path", "old.txt"));
  }

  @Test
  void aConfigInTheHomeOpensOnlyItselfAndAFolderThatItNames() {
    Launch launch = sandbox.patchbay();
    write(launch.home().resolve("key"), "private");
    write(launch.home().resolve("notes/a.txt"), "mine");
    write(
        launch.home().resolve("config.json"),
        config(
            plugin(
                "filesystem",
                tool("file_info"),
                tool("read_file", "allowedPaths", List.of(".", "./notes")))));
    Client client = launch.stdio().connect(LEGACY);

    assertThat(success(client.callTool("read_file", "path", "notes/a.txt"))).isEqualTo("mine");
    success(client.callTool("read_file", "path", "config.json"));
    assertThat(failure(client.callTool("read_file", "path", "key"))).contains("own keys");
    assertThat(failure(client.callTool("file_info", "path", "key"))).contains("own keys");
  }
}
