package dev.patchbay.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.conformance.Outcome.Check;
import dev.patchbay.conformance.Outcome.Status;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The official suite's client scenarios, with Patchbay as the bridge from a stdio client. */
@Tag("node")
class ClientConformanceTest {
  /** Unscored, but a relay above all must not change a schema. */
  private static final String SCHEMA_PRESERVATION = "json-schema-2020-12-preservation";

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @ParameterizedTest(name = "{0}: {1} server, {2} client")
  @MethodSource("scenarios")
  void bridgeConforms(String scenario, Era server, Era client) throws IOException {
    Outcome outcome = new Suite(sandbox, server).testClient(scenario, client);

    assertThat(outcome.shortfalls()).filteredOn(check -> !isHarmless(check)).isEmpty();
    assertThat(outcome.checks()).extracting(Check::status).contains(Status.SUCCESS);
    assertThat(outcome.driverOutput())
        .isEqualTo("Every step succeeded; the bridge exited with 0\n");
  }

  static List<Arguments> scenarios() throws IOException {
    List<Arguments> runs = new ArrayList<>();
    for (Era server : Era.values()) {
      List<String> scenarios = new ArrayList<>(new Suite(sandbox, server).required("client"));
      scenarios.removeIf(scenario -> scenario.startsWith("auth/"));
      assertThat(scenarios).as("required of a %s client", server).isNotEmpty();
      scenarios.add(SCHEMA_PRESERVATION);
      for (String scenario : scenarios) {
        for (Era client : Era.values()) {
          runs.add(Arguments.of(scenario, server, client));
        }
      }
    }
    return runs;
  }

  /**
   * The suite skips checks of messages that a client need not send. It also warns of a reconnection
   * that is 200 ms late, which says more about the machine; one that is early or far too late
   * fails.
   */
  private static boolean isHarmless(Check check) {
    return check.status() == Status.SKIPPED
        || (check.status() == Status.WARNING && check.id().equals("client-sse-retry-timing"));
  }
}
