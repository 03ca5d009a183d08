package dev.patchbay.e2e.packaging;

import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The archive works on its own, from a read-only folder with a space in its name. It is given no
 * cache to write in, since {@code InstalledLauncherTest} covers the work in the background.
 */
@Tag("node")
class ArchiveTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final JsonNode LIST = json("{'jsonrpc':'2.0','id':1,'method':'tools/list'}");

  private static Path installation;
  private static Map<Path, Long> asUnpacked;

  @BeforeAll
  static void packAndUnpack() throws IOException {
    String archive = run(Checkout.ROOT + "/scripts/package.sh", sandbox.newFolder().toString());
    installation = Files.createDirectory(sandbox.newFolder().resolve("my programs"));
    run("tar", "-xzf", archive, "-C", installation.toString(), "--strip-components=1");
    run("chmod", "-R", "a-w", installation.toString());
    asUnpacked = dates();
  }

  /** Root could have written there in spite of the modes. */
  @AfterAll
  static void nothingWasWrittenInTheInstallation() throws IOException {
    run("chmod", "-R", "u+w", installation.toString());
    assertThat(dates()).isEqualTo(asUnpacked);
  }

  @ParameterizedTest
  @MethodSource("dev.patchbay.e2e.packaging.Jdks#oldestAndNewest")
  void itRelaysACallThroughASymlink(Path jdk) throws IOException {
    Jobs.relayACall(sandbox, installed().launcher(link("pb")).env("JAVA_HOME", jdk.toString()));
  }

  @ParameterizedTest
  @MethodSource("dev.patchbay.e2e.packaging.Jdks#oldestAndNewest")
  void theParsersTheStoreAndTheModelLoadWithoutAWarning(Path jdk) {
    Launch launch = installed().env("JAVA_HOME", jdk.toString());
    Sandbox.write(launch.folder().resolve("pets.html"), "<p>Walk the dog twice a day.</p>");

    Child.Exit added = launch.run("doc", "add", "pets.html");
    Child.Exit found = launch.run("search", "puppy", "exercise");

    assertThat(added.code()).isZero();
    assertThat(found.stdout()).as("found by meaning alone").contains("pets.html");
    assertThat(added.stderr() + found.stderr()).doesNotContainPattern("(?i)warn|error|slf4j|log4j");
  }

  @Test
  void setUpAsInTheImageItStartsFromAPreparedCacheAndAsksForAKey() throws IOException {
    Path cache = sandbox.newFolder();
    run(installation + "/libexec/cache.sh", Jdks.CURRENT + "/bin/java", cache + "/patchbay");
    Launch launch =
        installed()
            .env("JAVA_HOME", Jdks.CURRENT.toString())
            .env("XDG_CACHE_HOME", cache.toString())
            .env("PATCHBAY_JAVA_OPTS", "-Xshare:on -XX:+PrintCommandLineFlags");
    Pattern.compile("(PATCHBAY_HOST)=(\\S+)")
        .matcher(Files.readString(Checkout.ROOT.resolve("Dockerfile")))
        .results()
        .forEach(variable -> launch.env(variable.group(1), variable.group(2)));

    Patchbay image =
        launch.listening(launch.spawn("--transport", "streamable-http", "--port", "0"));

    assertThat(image.process().stderr()).contains("classes.jsa", "http://0.0.0.0:");
    assertThat(image.http("/ready").send("GET").status()).isEqualTo(200);
    assertThat(image.http().post(LIST).status()).isEqualTo(401);
  }

  @Test
  void underTheProxysNameItIsTheProxy() throws IOException {
    Child.Exit exit = installed().launcher(link("vulnmatter-mcp")).run();

    assertThat(exit.stderr()).contains("VULNMATTER_API_KEY is not set");
  }

  @Test
  void connectGivesAnEntryThatStartsUnderABareEnvironment() throws IOException {
    Config config = Config.of(sandbox.mock("notes").tools("echo").start());
    Launch launch = installed().launcher(link("pb")).config(config.toString());

    JsonNode entry = parse(launch.succeed("connect", "cursor")).at("/mcpServers/patchbay");

    ProcessBuilder client = new ProcessBuilder(entry.get("command").asText());
    entry.get("args").forEach(argument -> client.command().add(argument.asText()));
    client.environment().clear();
    client.environment().put("PATH", "/usr/bin:/bin");
    entry.get("env").forEachEntry((name, value) -> client.environment().put(name, value.asText()));
    Child gateway = sandbox.start(client);
    gateway.write(LIST + "\n");
    assertThat(client.command()).startsWith(installation + "/bin/patchbay");
    assertThat(gateway.awaitStdout(".*\"result\".*").group()).contains("notes__echo");
  }

  @Test
  void theFileToolChangesNeitherTheInstallationNorItsCache() {
    Path cache = sandbox.newFolder();
    // A file in the cache's place spares this test the making of an archive.
    Path archives = Sandbox.write(cache.resolve("patchbay"), "");
    JsonNode files =
        object(
            "name",
            "files",
            "module",
            "filesystem",
            "allowedPaths",
            List.of(installation.toString(), cache.toString()),
            "tools",
            List.of(object("name", "write_file")));
    Launch launch = installed().env("XDG_CACHE_HOME", cache.toString());
    launch.config(new Config().set("plugins", List.of(files)).toString());
    Client client = launch.stdio().connect(Era.MODERN);
    String tool = client.toolNames().get(0);

    for (Path file : List.of(installation.resolve("jvm.options"), archives)) {
      assertThat(client.callTool(tool, "path", file.toString(), "content", "x").toolText())
          .contains("Patchbay");
    }
    client.callTool(tool, "path", cache + "/other", "content", "x");
    assertThat(archives).isEmptyFile();
    assertThat(cache.resolve("other")).hasContent("x");
  }

  @ParameterizedTest
  @CsvSource({
    "work, workspace",
    "key rev, revoke",
    "serve --statel, --stateless",
    "connect goo, goose"
  })
  void bashCompletes(String typed, String completion) {
    String script =
        """
        . "$0"; COMP_LINE="patchbay $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_patchbay; echo "${COMPREPLY[@]}"
        """;

    assertThat(run("bash", "-c", script, installation + "/completion/patchbay.bash", typed))
        .isEqualTo(completion);
  }

  @Test
  void itKeepsItsOwnLicenceAndThoseOfTheLibrariesThatWereMerged() throws IOException {
    assertThat(installation.resolve("LICENSE")).content().contains("MIT");
    try (FileSystem jar = FileSystems.newFileSystem(installation.resolve("patchbay.jar"))) {
      assertThat(Files.readString(jar.getPath("META-INF/LICENSE.txt")))
          .contains("QOS.ch", "Apache");
      assertThat(Files.readString(jar.getPath("META-INF/NOTICE.txt")))
          .contains("Apache Lucene", "Apache Commons Text");
    }
  }

  @Test
  void itHasAWindowsLauncherAndNoDebugSymbols() throws IOException {
    assertThat(installation.resolve("bin/patchbay.cmd")).content().startsWith("@echo off\r\n");
    try (ZipFile onnx = new ZipFile(installation.resolve("lib/onnxruntime.jar").toFile())) {
      assertThat(onnx.stream().map(ZipEntry::getName))
          .anyMatch(name -> name.endsWith("/onnxruntime.dll"))
          .anyMatch(name -> name.endsWith("osx-aarch64/libonnxruntime.dylib"))
          .noneMatch(name -> name.matches(".*(\\.pdb|DWARF/.+)"));
    }
  }

  private static Launch installed() {
    return sandbox
        .patchbay()
        .launcher(installation.resolve("bin/patchbay"))
        .env("XDG_CACHE_HOME", "/dev/null");
  }

  private static Path link(String name) throws IOException {
    return Files.createSymbolicLink(
        sandbox.newFolder().resolve(name), installation.resolve("bin/patchbay"));
  }

  private static Map<Path, Long> dates() throws IOException {
    try (Stream<Path> files = Files.walk(installation)) {
      return files.collect(Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
    }
  }

  private static String run(String... command) {
    return Jobs.succeed(sandbox, new ProcessBuilder(command));
  }
}
