package dev.patchbay.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.conformance.Outcome.Check;
import dev.patchbay.conformance.Outcome.Status;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  private static final List<String> OTHER_SIGN_INS =
      List.of(
          "auth/client-credentials-basic",
          "auth/2025-03-26-oauth-metadata-backcompat",
          "auth/2025-03-26-oauth-endpoint-fallback");

  /** Where the bridge must give up, and what it must tell its client. */
  private static final Map<String, String> REFUSALS =
      Map.of(
          "auth/scope-retry-limit", "for want of the scope 'mcp:admin'",
          "auth/resource-mismatch", "that of another resource",
          "auth/metadata-issuer-mismatch", "names another issuer",
          "auth/iss-supported-missing", "as its issuer",
          "auth/iss-wrong-issuer", "as its issuer",
          "auth/iss-unexpected", "as its issuer",
          "auth/iss-normalized", "as its issuer");

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @ParameterizedTest(name = "{0}: {1} server, {2} client")
  @MethodSource("scenarios")
  void bridgeConforms(String scenario, Era server, Era client) throws IOException {
    Outcome outcome = new Suite(sandbox, server).testClient(scenario, client);

    assertThat(outcome.shortfalls()).filteredOn(check -> !isHarmless(check)).isEmpty();
    assertThat(outcome.checks()).extracting(Check::status).contains(Status.SUCCESS);
    assertThat(outcome.driverOutput())
        .contains(REFUSALS.getOrDefault(scenario, "Every step succeeded"))
        .endsWith("; the bridge exited with 0\n");
  }

  static List<Arguments> scenarios() throws IOException {
    List<Arguments> runs = new ArrayList<>();
    for (Era server : Era.values()) {
      List<String> scenarios = new ArrayList<>(new Suite(sandbox, server).required("client"));
      assertThat(scenarios).as("required of a %s client", server).isNotEmpty();
      scenarios.add(SCHEMA_PRESERVATION);
      for (String scenario : scenarios) {
        // A sign-in is the same for clients of both eras, so one will do.
        for (Era client : scenario.startsWith("auth/") ? List.of(server) : List.of(Era.values())) {
          runs.add(Arguments.of(scenario, server, client));
        }
      }
    }
    OTHER_SIGN_INS.forEach(scenario -> runs.add(Arguments.of(scenario, Era.LEGACY, Era.MODERN)));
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
