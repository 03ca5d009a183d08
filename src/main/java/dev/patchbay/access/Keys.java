package dev.patchbay.access;

import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The keys in the store. A key is random and long, so a plain hash protects it and is quick to
 * check.
 */
public record Keys(Store store) {
  public static final String TOPIC = "keys";
  static final String PREFIX = "pb_";

  private static final int ID_BYTES = 4;
  private static final int SECRET_BYTES = 24;

  static final int LENGTH = PREFIX.length() + 2 * (ID_BYTES + SECRET_BYTES);

  /**
   * What a new key is for.
   *
   * @param user null to have the key stand for a user of its own
   */
  public record Grant(
      String workspace, @Nullable String user, List<String> tools, boolean admin, long expiresAt) {}

  /** A new key, the one time that it can be seen. */
  public record Issued(Key key, String secret) {}

  public Issued create(Grant grant) {
    byte[] random = new byte[ID_BYTES + SECRET_BYTES];
    new SecureRandom().nextBytes(random);
    String id = HexFormat.of().formatHex(random, 0, ID_BYTES);
    String secret = PREFIX + HexFormat.of().formatHex(random);
    Identity holder =
        new Identity(
            id,
            Objects.requireNonNullElse(grant.user, "key-" + id),
            grant.workspace,
            grant.tools,
            grant.admin);
    Key key =
        new Key(holder, Digests.sha256(secret), System.currentTimeMillis(), grant.expiresAt, false);
    store.change(
        TOPIC,
        sql -> {
          sql.ensureWorkspace(grant.workspace);
          sql.update(
              """
          INSERT INTO access_keys (id, hash, workspace, user_name, tools, admin, created_at, expires_at, revoked)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, FALSE)""",
              id,
              key.hash(),
              grant.workspace,
              holder.user(),
              Json.arrayOfText(grant.tools).toString(),
              grant.admin,
              key.createdAt(),
              grant.expiresAt);
          sql.announce(TOPIC);
        });
    return new Issued(key, secret);
  }

  public List<Key> all() {
    return store.query("SELECT * FROM access_keys ORDER BY created_at, id", Keys::read);
  }

  private static Key read(ResultSet row) throws SQLException {
    List<String> tools =
        Json.parse(row.getString("tools")).elements().stream().map(Json::text).toList();
    return new Key(
        new Identity(
            row.getString("id"),
            row.getString("user_name"),
            row.getString("workspace"),
            tools,
            row.getBoolean("admin")),
        row.getString("hash"),
        row.getLong("created_at"),
        row.getLong("expires_at"),
        row.getBoolean("revoked"));
  }

  /**
   * Gives the key's id; empty if there is no such key. The row stays, so revoking the last key
   * opens no door.
   */
  public Optional<String> revoke(String keyOrId) {
    return store.write(
        TOPIC,
        sql -> {
          sql.announce(TOPIC);
          return sql.first(
              "UPDATE access_keys SET revoked = TRUE WHERE id = ? OR hash = ? RETURNING id",
              row -> row.getString(1),
              keyOrId,
              Digests.sha256(keyOrId));
        });
  }

  public static void revokeAllOf(Sql sql, String workspace) throws SQLException {
    sql.update("UPDATE access_keys SET revoked = TRUE WHERE workspace = ?", workspace);
    sql.announce(TOPIC);
  }

  public void deleteAll() {
    store.change(
        TOPIC,
        sql -> {
          sql.update("DELETE FROM access_keys");
          sql.announce(TOPIC);
        });
  }
}
