package dev.patchbay.protocol;

import java.util.Objects;

/**
 * What a server says of itself, in {@code initialize} or {@code server/discover}.
 *
 * @param extras the members of that result that Patchbay has no use for
 */
public record Profile(
    String revision, Json info, Fields capabilities, String instructions, Fields extras) {

  public static final String PATCHBAY_VERSION =
      Objects.requireNonNullElse(Profile.class.getPackage().getImplementationVersion(), "dev");

  /** How Patchbay introduces itself, to clients and to servers. */
  public static final Fields PATCHBAY =
      Fields.of("name", "patchbay").with("version", PATCHBAY_VERSION);

  public boolean isModern() {
    return Revision.isModern(revision);
  }

  /** The members that the handshake results of both eras share. */
  public Fields describe(Fields shownCapabilities) {
    Fields result = Fields.of("capabilities", shownCapabilities);
    return (instructions.isEmpty() ? result : result.with("instructions", instructions))
        .withDefaults(extras);
  }
}
