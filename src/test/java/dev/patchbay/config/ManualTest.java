package dev.patchbay.config;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the manual, the schema for editors and the reader of configs to each other. */
class ManualTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```jsonc?\n(.*?)```");

  /** A client's entry for Patchbay, or a tool's result. */
  private static final Pattern NO_CONFIG =
      Pattern.compile("\"PATCHBAY_BUILD\"|:12006/mcp|^\\{\"answer\"");

  private static final ObjectMapper LENIENT =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();

  @TempDir Path folder;

  private static JsonNode schema() throws IOException {
    return Json.parse(Files.readString(Checkout.ROOT.resolve("config.schema.json")));
  }

  /** Each is a whole config, a server's entry, or an entry with its name. */
  static List<Arguments> examples() throws IOException {
    List<Arguments> examples = new ArrayList<>();
    try (Stream<Path> manual = Files.list(Checkout.ROOT.resolve("docs"))) {
      for (Path page :
          Stream.concat(Stream.of(Checkout.ROOT.resolve("README.md")), manual)
              .filter(file -> file.toString().endsWith(".md"))
              .toList()) {
        for (MatchResult block : EXAMPLE.matcher(Files.readString(page)).results().toList()) {
          String text =
              block.group(1).startsWith("\"")
                  ? "{\"mcpServers\": {" + block.group(1) + "}}"
                  : block.group(1);
          for (JsonNode value :
              LENIENT.readerFor(JsonNode.class).<JsonNode>readValues(text).readAll()) {
            examples.add(
                Arguments.of(
                    page.getFileName(),
                    value.has("url") || value.has("command")
                        ? Json.object("mcpServers", Json.object("one", value))
                        : value));
          }
        }
      }
    }
    return examples.stream()
        .filter(example -> !NO_CONFIG.matcher(example.get()[1].toString()).find())
        .toList();
  }

  private Config read(JsonNode config) throws IOException {
    Map<String, String> environment =
        Pattern.compile("\\$\\{([A-Z_]+)")
            .matcher(config.toString())
            .results()
            .map(name -> name.group(1))
            .distinct()
            .collect(Collectors.toMap(name -> name, name -> "value"));
    return ConfigFile.read(
        Files.writeString(folder.resolve("config.json"), config.toString()), environment);
  }

  @ParameterizedTest(name = "{0} {index}")
  @MethodSource("examples")
  void anExampleFitsTheSchemaAndIsReadWithoutAWarning(Path page, JsonNode example)
      throws IOException {
    Files.createDirectory(folder.resolve("data"));
    for (String file : List.of("chain.pem", "key.pem")) {
      Files.writeString(folder.resolve(file), "-----BEGIN CERTIFICATE-----\n");
    }

    Config config = read(example);

    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema())
                .validate(example))
        .isEmpty();
    assertThat(config.warnings()).isEmpty();
    assertThat(
            config.workspaces().values().stream().flatMap(List::stream).map(ServerConfig::target))
        .noneMatch(Target.Unusable.class::isInstance);
  }

  @Test
  void theSchemasDefaultsAreTheReadersOwn() throws IOException {
    ObjectNode bare =
        Json.object(
            "$schema",
            "config.schema.json",
            "mcpServers",
            Json.object("one", Json.object("url", "https://example.com/mcp")));
    ObjectNode spelledOut = defaultsOf(schema());
    spelledOut
        .putObject("mcpServers")
        .set("one", defaultsOf(schema().at("/$defs/server")).put("url", "https://example.com/mcp"));

    assertThat(spelledOut.get("limits")).hasSameSizeAs(Limits.class.getRecordComponents());
    assertThat(read(spelledOut)).isEqualTo(read(bare));
    assertThat(read(bare.without("mcpServers")).warnings()).isEmpty();
  }

  private static ObjectNode defaultsOf(JsonNode object) {
    ObjectNode defaults = Json.object();
    for (Map.Entry<String, JsonNode> property : object.get("properties").properties()) {
      JsonNode value = property.getValue();
      if (value.has("default")) {
        defaults.set(property.getKey(), value.get("default"));
      } else if (value.has("properties") && !value.has("required")) {
        defaults.set(property.getKey(), defaultsOf(value));
      }
    }
    return defaults;
  }

  @ParameterizedTest
  @CsvSource({
    "configuration.md, Servers, /$defs/server",
    "configuration.md, Top level, ''",
    "limits.md, Settings, /properties/limits"
  })
  void aTableOfTheManualHasTheSchemasKeys(String page, String heading, String object)
      throws IOException {
    String section =
        Files.readString(Checkout.ROOT.resolve("docs").resolve(page))
            .split("\n## " + heading + "\n", 2)[1]
            .split("\n## ", 2)[0];
    Stream<String> documented =
        section
            .lines()
            .filter(line -> line.startsWith("| `"))
            .flatMap(row -> Pattern.compile("`(\\w+)").matcher(row.split("\\|", 3)[1]).results())
            .map(key -> key.group(1));

    assertThat(documented)
        .containsExactlyInAnyOrderElementsOf(
            schema().at(object + "/properties").properties().stream()
                .map(Map.Entry::getKey)
                .toList());
  }
}
