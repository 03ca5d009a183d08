package dev.patchbay.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PastedConfigTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF{\"mcpServers\": {\"a\": {\"command\": \"${X}\"}}}",
        "// From a README\r\n{\"mcp\": {\"servers\": {\"a\": {\"command\": \"${X}\",}}}}",
        "\"mcpServers\": {\"a\": {\"command\": \"${X}\"}}",
        "  \"a\": {\"command\": \"${X}\"},",
        "{\"a\": {\"command\": \"${X}\"}}",
        "# Codex\nmodel = \"m\"\n[mcp_servers.a]\ncommand = \"${X}\"",
        "mcpServers:\n  - name: a\n    command: ${X}",
        "extensions:\n  a:\n    cmd: ${X}"
      })
  void everyWayToWriteAServerReadsTheSameWithItsVariablesLeftAlone(String text) {
    assertThat(PastedConfig.read(text).entries()).isEqualTo(Map.of("a", "{\"command\":\"${X}\"}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "npx server", "{\"command\": \"npx\", \"env\": {}}"})
  void textWithNoNamedServerIsRefused(String text) {
    assertThatThrownBy(() -> PastedConfig.read(text)).hasMessageContaining("no named server");
  }

  @Property(seed = "8", tries = 500)
  void anyTextIsReadOrRefusedInWords(@ForAll("pieces") List<String> pieces) {
    try {
      assertThat(PastedConfig.read(String.join("", pieces)).entries().values())
          .allMatch(entry -> entry.startsWith("{"));
    } catch (ConfigException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
    }
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(
            "{",
            "}",
            "[",
            "]",
            "\"a\":",
            "mcpServers:",
            "\"servers\":",
            "command",
            " = ",
            ": ",
            "\n",
            "  ",
            "- ",
            "1",
            "null",
            ",",
            "&a",
            "*a")
        .list()
        .ofMaxSize(10);
  }
}
