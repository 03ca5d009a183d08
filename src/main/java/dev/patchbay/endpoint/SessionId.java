package dev.patchbay.endpoint;

import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * A session's id holds its handshake, so any node can take it up, and opening one stores nothing.
 *
 * <p>It ends in a digest of its owner and the rest, so it is no use to anyone else. That needs no
 * secret: whoever makes an id up has only opened a session of their own.
 *
 * @param about as {@link #about}
 */
record SessionId(String text, long issuedAt, List<Json> about) {
  /** What is known of a client that made no handshake. */
  static final Json ABOUT_NOTHING = about(Revision.DEFAULT_LEGACY, Fields.EMPTY);

  /** By how much two nodes' clocks may differ. */
  static final long CLOCK_SKEW_MILLIS = 60_000;

  private static final int MAX_ABOUT_BYTES = 1024;
  private static final int DIGEST_LENGTH = 24;

  /** More than any that is issued, and less than PostgreSQL can index. */
  private static final int LONGEST = 1600;

  /** A client's revision, {@code clientInfo} and capabilities. */
  static Json about(String revision, Fields params) {
    return Json.array(
        List.of(Json.of(revision), params.fields("clientInfo"), params.fields("capabilities")));
  }

  static boolean canHold(Json about) {
    return about.size() <= MAX_ABOUT_BYTES;
  }

  static String issue(Nodes nodes, Identity owner, Json about) {
    String signed =
        nodes.newId()
            + '.'
            + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX)
            + '.'
            + Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((canHold(about) ? about : ABOUT_NOTHING).toBytes());
    return signed + '.' + digest(owner, signed);
  }

  /** Empty if the text is not an id of this owner's. */
  static Optional<SessionId> read(String text, Identity owner) {
    String[] parts = text.split("\\.", -1);
    if (text.length() > LONGEST
        || parts.length != 4
        || !parts[3].equals(digest(owner, text.substring(0, text.lastIndexOf('.'))))) {
      return Optional.empty();
    }
    try {
      long issuedAt = Long.parseLong(parts[1], Character.MAX_RADIX);
      Json about = Json.parseStrictly(Base64.getUrlDecoder().decode(parts[2]));
      List<Json> said = about.elements();
      boolean sound =
          parts[0].length() <= 64
              && issuedAt > 0
              && issuedAt < System.currentTimeMillis() + CLOCK_SKEW_MILLIS
              && canHold(about)
              && said.size() == 3
              && Revision.LEGACY.contains(said.get(0).plain());
      return sound ? Optional.of(new SessionId(text, issuedAt, said)) : Optional.empty();
    } catch (IllegalArgumentException | RpcException e) {
      return Optional.empty();
    }
  }

  private static String digest(Identity owner, String signed) {
    return Digests.sha256(signed + '\n' + owner.id()).substring(0, DIGEST_LENGTH);
  }
}
