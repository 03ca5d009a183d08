package dev.patchbay.e2e.registry;

import static dev.patchbay.e2e.console.Tab.HOSTILE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.console.Tab;
import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
@Tag("node")
class RegistryJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aServerIsFoundFilledInShownAndInstalled() throws IOException {
    Mock weather =
        sandbox
            .mock("weather")
            .kind(ServerKind.LEGACY_HTTP)
            .tools("whoami")
            .option("requiredHeaders", Map.of("x-key", "hunter2-long"))
            .start();
    String hostile = HOSTILE.replace("\"", "\\u0022").replace("'", "\\u0027");
    MockRegistry registry = sandbox.own(new MockRegistry());
    registry.publish("com.example/odd", HOSTILE, "deprecated", "'description': '" + hostile + "'");
    registry.publish(
        "com.example/weather",
        "1.2.0",
        "active",
        """
        'description': 'Forecasts. %s', 'remotes': [{'type': 'streamable-http', 'url': '%s', 'headers': [
          {'name': 'X-Key', 'isRequired': true, 'isSecret': true, 'description': '%1$s'},
          {'name': 'X-Units', 'default': 'metric', 'choices': ['metric', '%1$s']}]}]"""
            .formatted(hostile, weather.url()));
    Patchbay patchbay =
        sandbox
            .patchbay(
                new Config()
                    .set("registry", registry.url())
                    .set("allowHosts", List.of("127.0.0.1")))
            .serve();

    Tab tab =
        Tab.of(sandbox, Visitor.operator(patchbay))
            .open("/servers/registry")
            .screenshot("registry-empty");
    tab.fill("q", "example").click("Search").sees("Forecasts. " + HOSTILE).screenshot("registry");
    tab.click("com.example/weather")
        .fill("value.X-Key", "hunter2-long")
        .click("Review")
        .sees("Header: X-Key: ***")
        .screenshot("install");
    tab.click("Install").sees("Connected");

    assertThat(patchbay.connect(Era.MODERN).callTool("weather__whoami").toolText())
        .isEqualTo("weather");
    tab.open("/servers/install?server=com.example/odd").sees("cannot be installed");
  }
}
