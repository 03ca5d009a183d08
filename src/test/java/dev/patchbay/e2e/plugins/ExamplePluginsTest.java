package dev.patchbay.e2e.plugins;

import static dev.patchbay.e2e.plugins.Entries.config;
import static dev.patchbay.e2e.plugins.Entries.failure;
import static dev.patchbay.e2e.plugins.Entries.plugin;
import static dev.patchbay.e2e.plugins.Entries.success;
import static dev.patchbay.e2e.plugins.Entries.tool;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Builds and runs examples/plugins. */
@Tag("node")
class ExamplePluginsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final Path EXAMPLE = Checkout.ROOT.resolve("examples/plugins");

  @Test
  void theConfigRunsAsItIs() {
    Client client = sandbox.patchbay().options(EXAMPLE + "/config.json").stdio().connect(LEGACY);

    assertThat(client.toolNames())
        .containsExactly("calculate", "timestamp", "read_file", "list_directory", "reading_time");
    assertThat(client.callTool("reading_time", "text", "word ".repeat(201)).toolJson())
        .isEqualTo(json("{'words': 201, 'minutes': 2}"));
  }

  @Test
  void theJarIsLoadedWithItsOptionsAndOneThatIsFaultyIsNamed() {
    Launch launch = sandbox.patchbay();
    String folder = launch.folder().toString();
    String source = EXAMPLE + "/java";
    run(
        "javac",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        folder,
        source + "/SlugPlugin.java");
    run("jar", "cf", folder + "/slug.jar", "-C", folder, "example", "-C", source, "META-INF");
    run("jar", "cf", folder + "/unnamed.jar", "-C", folder, "example");
    run("jar", "cf", folder + "/hollow.jar", "-C", source, "META-INF");
    JsonNode[] jars =
        Stream.of("slug.jar", "unnamed.jar", "hollow.jar")
            .map(jar -> plugin(jar, tool("slugify", "separator", "_")).put("type", "external"))
            .toArray(JsonNode[]::new);

    Patchbay patchbay = launch.config(config(jars)).stdio();
    Client client = patchbay.connect(MODERN);

    assertThat(success(client.callTool("slugify", "title", "Größe, Ja!"))).isEqualTo("größe_ja");
    assertThat(failure(client.callTool("slugify"))).contains("title");
    patchbay.process().awaitStderr("'unnamed.jar'.*META-INF/services");
    patchbay.process().awaitStderr("'hollow.jar'.*example.SlugPlugin not found");
  }

  private static void run(String program, String... arguments) {
    assertThat(ToolProvider.findFirst(program).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
