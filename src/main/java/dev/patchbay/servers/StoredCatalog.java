package dev.patchbay.servers;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One server's row of the table {@code catalogs}.
 *
 * @param approved a pinned server's approved tools by name; null while they are the snapshot's
 */
record StoredCatalog(Owner owner, String fingerprint, Fields snapshot, @Nullable Fields approved) {
  /** Two config files may each have a server of one name, so the origin tells them apart. */
  record Owner(String workspace, String origin, String server) {}

  static List<StoredCatalog> all(Sql sql, String configFile) throws SQLException {
    return sql.query(
        "SELECT * FROM catalogs WHERE origin IN (?, 'STORE', 'HOSTED')",
        StoredCatalog::read,
        configFile);
  }

  static Optional<StoredCatalog> find(Sql sql, Owner owner) throws SQLException {
    return sql.first(
        "SELECT * FROM catalogs WHERE workspace = ? AND origin = ? AND server = ?",
        StoredCatalog::read,
        owner.workspace,
        owner.origin,
        owner.server);
  }

  private static StoredCatalog read(ResultSet row) throws SQLException {
    byte[] approved = row.getBytes("approved");
    return new StoredCatalog(
        new Owner(row.getString("workspace"), row.getString("origin"), row.getString("server")),
        row.getString("fingerprint"),
        Json.parse(row.getBytes("snapshot")).fields(),
        approved == null ? null : Json.parse(approved).fields());
  }

  void save(Sql sql) throws SQLException {
    sql.ensureWorkspace(owner.workspace);
    sql.update(
        """
        INSERT INTO catalogs (workspace, origin, server, fingerprint, snapshot, approved) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (workspace, origin, server) DO UPDATE
        SET fingerprint = excluded.fingerprint, snapshot = excluded.snapshot, approved = excluded.approved""",
        owner.workspace,
        owner.origin,
        owner.server,
        fingerprint,
        snapshot.toString(),
        approved == null ? null : approved.toString());
  }

  Map<String, Json> tools() {
    return Snapshots.toolsOf(snapshot);
  }

  Map<String, Json> approvedTools() {
    if (approved == null) {
      return tools();
    }
    Map<String, Json> tools = new LinkedHashMap<>();
    approved.forEach(tools::put);
    return tools;
  }

  List<ToolChange> withheld() {
    return approved == null ? List.of() : ToolChange.between(approvedTools(), tools());
  }

  StoredCatalog approving(Map<String, Json> tools) {
    return new StoredCatalog(owner, fingerprint, snapshot, Fields.of(tools));
  }
}
