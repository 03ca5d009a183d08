package dev.patchbay.upstream;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;

class ChallengeTest {
  @Property(seed = "6", tries = 300)
  void aQuotedValueIsReadWholeAndNeverTakenForAParameter(
      @ForAll @CharRange(from = ' ', to = '~') String noise,
      @ForAll @CharRange(from = ' ', to = '~') String scope) {
    Challenge challenge =
        new Challenge(
            "Basic realm=%s, Bearer error=insufficient_scope, Scope = %s"
                .formatted(quoted(noise + " scope=\"decoy\""), quoted(scope)));

    assertThat(challenge.parameter("scope")).contains(scope);
    assertThat(challenge.wantsMoreScope()).isTrue();
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
