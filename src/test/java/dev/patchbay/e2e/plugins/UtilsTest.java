package dev.patchbay.e2e.plugins;

import static dev.patchbay.e2e.plugins.Entries.config;
import static dev.patchbay.e2e.plugins.Entries.failure;
import static dev.patchbay.e2e.plugins.Entries.plugin;
import static dev.patchbay.e2e.plugins.Entries.success;
import static dev.patchbay.e2e.plugins.Entries.tool;
import static dev.patchbay.testing.Era.LEGACY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Sandbox;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UtilsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Client client;

  @BeforeAll
  static void start() {
    ObjectNode utils =
        plugin(
            "utils",
            tool("echo"),
            tool("calculate"),
            tool("timestamp"),
            tool("base64_encode"),
            tool("base64_decode"));
    client = sandbox.patchbay().config(config(utils)).stdio().connect(LEGACY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 + 2 * 3                | 8
          0.1 + 0.2                | 0.3
          2**10                    | 1024
          2^3^2                    | 512
          -2^2                     | -4
          2^-2 * 4                 | 1
          2 - -3                   | 5
          1/3                      | 0.3333333333333333
          1/3 * 3                  | 1
          10 % 4                   | 2
          2^64                     | 18446744073709551616
          123456789012345.678 + 1  | 123456789012346.678
          1.5e3                    | 1500
          5! + 1                   | 121
          sqrt(2)^2                | 2
          16^0.5                   | 4
          sin(pi / 6)              | 0.5
          Math.max(1, Math.PI, -4) | 3.141592653589793
          round(2.5) + round(1.005, 2) | 4.01
          log2(8) + log(e)         | 4
          """)
  void calculateGivesWhatPeopleExpect(String expression, String result) {
    assertThat(success(client.callTool("calculate", "expression", expression))).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1/0                   | Division by zero
          5 % 0.0               | Division by zero
          9^9^9                 | out of range
          factorial(1000000000) | out of range
          1e999999999 + 1       | out of range
          round(1, 999999999)   | out of range
          sqrt(-1)              | not a real number
          process.exit(1)       | Cannot calculate
          "a" + "b"             | Only numbers
          sin(1, 2)             | Wrong number of arguments
          (1 + 2                | brace
          """)
  void calculateRefusesWhatHasNoAnswer(String expression, String reason) {
    assertThat(failure(client.callTool("calculate", "expression", expression))).contains(reason);
  }

  @Test
  void anExpressionMayBeDeepButNotLongerThanTheLimit() {
    assertThat(success(client.callTool("calculate", "expression", "-".repeat(999) + "1")))
        .isEqualTo("-1");
    assertThat(failure(client.callTool("calculate", "expression", "1+".repeat(500) + "1")))
        .contains("1,000");
  }

  @Test
  void timestampHasThreeFormats() {
    Instant before = Instant.now().minusSeconds(1);

    String iso = success(client.callTool("timestamp"));
    String unix = success(client.callTool("timestamp", "format", "unix"));

    assertThat(iso).matches(".*\\.\\d{3}Z");
    assertThat(Instant.parse(iso)).isBetween(before, Instant.now());
    assertThat(Instant.ofEpochSecond(Long.parseLong(unix))).isBetween(before, Instant.now());
    assertThat(success(client.callTool("timestamp", "format", "human")))
        .matches("\\w+day, \\d+ \\w+ \\d{4}, .*");
    assertThat(failure(client.callTool("timestamp", "format", "mayan"))).contains("format", "iso");
  }

  @Test
  void base64CarriesUnicodeAndRefusesWhatIsNotText() {
    assertThat(success(client.callTool("base64_encode", "text", "né?>>"))).isEqualTo("bsOpPz4+");
    assertThat(success(client.callTool("base64_decode", "text", "bsOp\nPz4-"))).isEqualTo("né?>>");
    assertThat(failure(client.callTool("base64_decode", "text", "%%%"))).contains("not Base64");
    assertThat(failure(client.callTool("base64_decode", "text", "/w=="))).contains("not UTF-8");
  }

  @Test
  void aMissingOrMistypedArgumentIsNamed() {
    assertThat(failure(client.callTool("echo"))).contains("message");
    assertThat(failure(client.callTool("echo", "message", List.of())))
        .contains("message", "string");
  }
}
