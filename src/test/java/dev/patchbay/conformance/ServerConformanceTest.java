package dev.patchbay.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.patchbay.testing.Era;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The official suite's server scenarios, with Patchbay between the suite and the fixture. */
@Tag("node")
class ServerConformanceTest {
  private static final Map<Era, Integer> REQUIRED_COUNT = Map.of(Era.LEGACY, 30, Era.MODERN, 37);

  /**
   * Unscored scenarios that judge nothing here. The suite skips the first for every server, and the
   * second needs a server that breaks off its own response streams.
   */
  private static final Set<String> UNJUDGED =
      Set.of("tasks-status-notifications", "server-sse-polling");

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  /** While this holds, a failure of the other tests is Patchbay's. */
  @ParameterizedTest
  @EnumSource
  void fixtureConformsByItself(Era era) throws IOException {
    assertConforms(era, new Fixture(sandbox, era).serveAlone(), List.of());
  }

  @ParameterizedTest(name = "{0} suite, {1} fixture")
  @MethodSource("eraPairs")
  void gatewayConforms(Era client, Era server) throws IOException {
    URI gateway = new Fixture(sandbox, server).serveBehindGateway();

    assertConforms(client, gateway, Inapplicable.between(client, server));
  }

  @ParameterizedTest(name = "{0} suite, {1} fixture")
  @MethodSource("eraPairs")
  void bridgeConforms(Era client, Era server) throws IOException {
    URI bridge = new Fixture(sandbox, server).serveBehindBridge();

    assertConforms(client, bridge, Inapplicable.between(client, server));
  }

  static Stream<Arguments> eraPairs() {
    return Arrays.stream(Era.values())
        .flatMap(client -> Arrays.stream(Era.values()).map(server -> Arguments.of(client, server)));
  }

  private static void assertConforms(Era era, URI url, List<String> inapplicable)
      throws IOException {
    Suite suite = new Suite(sandbox, era);
    List<Outcome> outcomes = suite.testServer(url);

    assertThat(outcomes)
        .extracting(Outcome::scenario)
        .containsAll(inapplicable)
        .filteredOn(suite.required("server")::contains)
        .hasSize(REQUIRED_COUNT.get(era));
    assertSoftly(
        softly -> {
          for (Outcome outcome : outcomes) {
            if (inapplicable.contains(outcome.scenario())) {
              softly
                  .assertThat(outcome.passed())
                  .withFailMessage("%s passes, but is listed as inapplicable", outcome.scenario())
                  .isFalse();
            } else if (!UNJUDGED.contains(outcome.scenario())) {
              softly
                  .assertThat(outcome.passed())
                  .withFailMessage("%s fails: %s", outcome.scenario(), outcome.shortfalls())
                  .isTrue();
            }
          }
        });
  }
}
