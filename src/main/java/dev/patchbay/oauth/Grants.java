package dev.patchbay.oauth;

import dev.patchbay.io.Background;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import dev.patchbay.store.Vault;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The grants in the store, encrypted. */
public final class Grants {
  /** Announced for a sign-in or sign-out, and not for a refresh. */
  public static final String TOPIC = "grants";

  private static final String OF_HOLDER =
      "workspace = ? AND server = ? AND url_hash = ? AND user_name = ?";
  private static final long LEASE_MILLIS = 2 * ProviderHttp.TIMEOUT.toMillis();
  private static final long LEASE_POLL_MILLIS = 50;
  private static final long RETRY_MILLIS = 250;

  /** A lease may have run out only because the store was away, so its holder gets this long. */
  private static final long PATIENCE_MILLIS = 3000;

  /** Makes a new grant of the stored one, with requests to its provider. */
  interface Renewal {
    Grant apply(Grant stored) throws IOException;
  }

  private final Store store;
  private final Vault vault;
  private final Background unsaved = new Background("grants");

  public Grants(Store store, Vault vault) {
    this.store = store;
    this.vault = vault;
  }

  public static void forget(Sql sql, String workspace, String server) throws SQLException {
    sql.update("DELETE FROM grants WHERE workspace = ? AND server = ?", workspace, server);
  }

  Grant read(Holder holder) {
    return store.read(Grant.NONE, sql -> read(sql, holder));
  }

  private Grant read(Sql sql, Holder holder) throws SQLException {
    Optional<String> sealed =
        sql.first(
            "SELECT content FROM grants WHERE " + OF_HOLDER,
            row -> row.getString(1),
            holder.columns().toArray());
    return sealed.isEmpty()
        ? Grant.NONE
        : Grant.read(Json.parse(vault.open(sql, purposeOf(holder), sealed.get())).fields());
  }

  private static String purposeOf(Holder holder) {
    return "the grant " + Json.arrayOfText(holder.columns());
  }

  /** Stores a new sign-in, and tells running gateways. */
  Grant replace(Holder holder, Grant grant) {
    store.change(
        sql -> {
          save(sql, holder, grant);
          sql.announce(TOPIC);
        });
    return grant;
  }

  /** Whether there was one. */
  boolean delete(Holder holder) {
    return store.write(
        sql -> {
          sql.announce(TOPIC);
          return sql.update("DELETE FROM grants WHERE " + OF_HOLDER, holder.columns().toArray())
              > 0;
        });
  }

  void noteWanted(Holder holder, List<String> scopes) {
    store.change(purposeOf(holder), sql -> save(sql, holder, read(sql, holder).wanting(scopes)));
  }

  private void save(Sql sql, Holder holder, Grant grant) throws SQLException {
    sql.ensureWorkspace(holder.scope().workspace());
    sql.update(
        """
        INSERT INTO grants (content, lease_until, workspace, server, url_hash, user_name) VALUES (?, 0, ?, ?, ?, ?)
        ON CONFLICT (workspace, server, url_hash, user_name) DO UPDATE SET content = excluded.content""",
        before(holder, vault.seal(sql, purposeOf(holder), grant.toJson().toString())));
  }

  /**
   * Renews the token in one process only, since a refresh token may work just once. The others
   * wait, and get what that one has stored.
   */
  Grant renew(Holder holder, Token stale, Renewal renewal) throws IOException {
    Grant stored = leaseUnlessRenewed(holder, stale);
    if (!stored.token().equals(stale)) {
      return stored;
    }
    Grant renewed;
    try {
      renewed = renewal.apply(stored);
    } catch (IOException | RuntimeException e) {
      store.change(purposeOf(holder), sql -> endLease(sql, holder));
      throw e;
    }
    Store.Work<Grant> keep =
        sql -> {
          // A sign-in or sign-out meanwhile has the last word, as has a later renewal.
          Grant now = read(sql, holder);
          if (now.id().equals(stored.id()) && now.token().equals(stale)) {
            save(sql, holder, renewed);
          }
          endLease(sql, holder);
          return read(sql, holder);
        };
    try {
      return store.write(purposeOf(holder), keep);
    } catch (StoreException e) {
      // The old refresh token may be spent, so the new one must not be lost.
      writeWhenPossible(holder, keep);
      return renewed;
    }
  }

  private void writeWhenPossible(Holder holder, Store.Work<Grant> work) {
    unsaved.runIn(
        RETRY_MILLIS,
        () -> {
          try {
            store.write(purposeOf(holder), work);
          } catch (StoreException e) {
            writeWhenPossible(holder, work);
            throw e;
          }
        });
  }

  private static void endLease(Sql sql, Holder holder) throws SQLException {
    sql.update("UPDATE grants SET lease_until = 0 WHERE " + OF_HOLDER, holder.columns().toArray());
  }

  private Grant leaseUnlessRenewed(Holder holder, Token stale) throws InterruptedIOException {
    long patientUntil = System.currentTimeMillis() + PATIENCE_MILLIS;
    while (true) {
      Optional<Grant> settled =
          store.write(
              purposeOf(holder),
              sql -> {
                Grant stored = read(sql, holder);
                long now = System.currentTimeMillis();
                boolean goOn =
                    !stored.token().equals(stale)
                        || stored.equals(Grant.NONE)
                        || sql.update(
                                "UPDATE grants SET lease_until = ? WHERE lease_until <= ? AND "
                                    + OF_HOLDER,
                                before(holder, now + LEASE_MILLIS, now < patientUntil ? 0 : now))
                            > 0;
                return goOn ? Optional.of(stored) : Optional.empty();
              });
      if (settled.isPresent()) {
        return settled.get();
      }
      try {
        Thread.sleep(LEASE_POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Patchbay is stopping.");
      }
    }
  }

  private static Object[] before(Holder holder, Object... values) {
    return Stream.concat(Stream.of(values), holder.columns().stream()).toArray();
  }
}
