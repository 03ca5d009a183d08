package dev.patchbay.endpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

/** A session's id carries its handshake, for its owner alone. */
class SessionIdTest {
  private static final Identity OTHER =
      new Identity("other", "other", null, Identity.EVERY_TOOL, false);

  @Property(seed = "1", tries = 200)
  void anIdGivesItsHandshakeBackToItsOwnerOnly(@ForAll @StringLength(max = 100) String name) {
    Json about = about(name);

    String id = SessionId.issue(Cluster.alone(), Identity.LOCAL, about);

    assertThat(id).matches("[!-~]+");
    assertThat(SessionId.read(id, Identity.LOCAL).orElseThrow().about())
        .hasToString(about.elements().toString());
    assertThat(SessionId.read(id, OTHER)).isEmpty();
  }

  @Property(seed = "1", tries = 300)
  void aChangedIdIsNobodys(@ForAll @IntRange(max = 110) int place, @ForAll char replacement) {
    String id = SessionId.issue(Cluster.alone(), Identity.LOCAL, about("client"));
    String changed = id.substring(0, place) + replacement + id.substring(place + 1);

    assertThat(SessionId.read(changed, Identity.LOCAL).isPresent()).isEqualTo(changed.equals(id));
  }

  @Property(seed = "1", tries = 50)
  void anIdFitsAHeaderWhateverTheClientSays(@ForAll @IntRange(max = 3000) int length) {
    assertThat(SessionId.issue(Cluster.alone(), Identity.LOCAL, about("x".repeat(length))))
        .hasSizeLessThan(1500);
  }

  private static Json about(String name) {
    return LegacyEra.about(Fields.of("clientInfo", Fields.of("name", name)));
  }
}
