package dev.patchbay.console;

import dev.patchbay.io.Digests;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;

/** Tokens that can be redeemed once, on any node that shares the store. */
public record Tickets(Store store, Vault vault) {
  public static final Duration LIFETIME = Duration.ofMinutes(15);
  private static final int TOKEN_BYTES = 24;

  public static String newToken() {
    byte[] random = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  /** Only the same purpose redeems it, so that can say whom it is for. */
  public void issue(String purpose, String token, String content) {
    String hash = hashOf(purpose, token);
    long now = System.currentTimeMillis();
    store.change(
        sql -> {
          sql.update("DELETE FROM console_tickets WHERE expires_at < ?", now);
          sql.update(
              "INSERT INTO console_tickets (hash, content, expires_at) VALUES (?, ?, ?)",
              hash,
              content.isEmpty() ? "" : vault.seal(sql, hash, content),
              now + LIFETIME.toMillis());
        });
  }

  /** Gives its content; empty if it is unknown, used or expired. */
  public Optional<String> redeem(String purpose, String token) {
    String hash = hashOf(purpose, token);
    // A stranger's guess takes no lock, and makes no database.
    if (store.query("SELECT 1 FROM console_tickets WHERE hash = ?", row -> true, hash).isEmpty()) {
      return Optional.empty();
    }
    return store.write(
        sql -> {
          Optional<String> sealed =
              sql.first(
                  "DELETE FROM console_tickets WHERE hash = ? AND expires_at > ? RETURNING content",
                  row -> row.getString(1),
                  hash,
                  System.currentTimeMillis());
          return sealed.orElse("").isEmpty()
              ? sealed
              : Optional.of(vault.open(sql, hash, sealed.get()));
        });
  }

  private static String hashOf(String purpose, String token) {
    return Digests.sha256(purpose + " " + token);
  }
}
