package dev.patchbay.access;

import dev.patchbay.protocol.Identity;

/**
 * What is stored of a key, which is not the key itself.
 *
 * @param expiresAt milliseconds since 1970, or {@link #NEVER}
 */
public record Key(Identity identity, String hash, long createdAt, long expiresAt, boolean revoked) {
  public static final long NEVER = Long.MAX_VALUE;

  public boolean isValid() {
    return !revoked && (expiresAt == NEVER || System.currentTimeMillis() < expiresAt);
  }
}
