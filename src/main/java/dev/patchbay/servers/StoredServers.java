package dev.patchbay.servers;

import dev.patchbay.config.Appearance;
import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Egress;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.oauth.Grants;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import dev.patchbay.store.Vault;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The servers in the store. An entry is encrypted whole, since a secret may stand anywhere in it.
 */
public record StoredServers(Store store, Vault vault) {
  /** Announced for any change to servers or workspaces. */
  public static final String TOPIC = "servers";

  private static final String SELECT =
      "SELECT workspace, name, entry, trusted, enabled FROM servers ORDER BY position";

  private record Row(
      String workspace, String name, String sealed, boolean trusted, boolean enabled) {}

  /** Fails if an entry cannot be decrypted. */
  public List<StoredServer> all() {
    return store.read(List.of(), sql -> sql.query(SELECT, row -> open(sql, read(row))));
  }

  /**
   * Adds the stored workspaces and their servers. One that cannot be decrypted is unusable, and
   * says why.
   */
  public Config addTo(Config file, Map<String, String> environment) {
    List<Map.Entry<String, ServerConfig>> servers =
        store.read(
            List.of(),
            sql ->
                sql.query(
                    SELECT,
                    row ->
                        Map.entry(
                            row.getString("workspace"),
                            toConfig(sql, read(row), environment, file.settings().egress()))));
    StoredWorkspaces workspaces = new StoredWorkspaces(store);
    String active = workspaces.active();
    Config config = file.plus(active, List.of()).withActiveWorkspace(active);
    for (String workspace : workspaces.names()) {
      config =
          config.plus(
              workspace,
              servers.stream()
                  .filter(server -> server.getKey().equals(workspace))
                  .map(Map.Entry::getValue)
                  .toList());
    }
    return config;
  }

  private ServerConfig toConfig(Sql sql, Row row, Map<String, String> environment, Egress egress)
      throws SQLException {
    try {
      return open(sql, row).toConfig(store.home(), environment, egress);
    } catch (StoreException e) {
      return ServerConfig.of(
              row.name,
              ServerConfig.Source.STORE,
              new Target.Unusable(String.valueOf(e.getMessage())),
              ServerConfig.Era.AUTO)
          .with(Appearance.prefixed(row.name))
          .with(row.enabled ? ServerConfig.Startup.LAZY : ServerConfig.Startup.DISABLED);
    }
  }

  private static Row read(ResultSet row) throws SQLException {
    return new Row(
        row.getString(1), row.getString(2), row.getString(3), row.getBoolean(4), row.getBoolean(5));
  }

  private StoredServer open(Sql sql, Row row) throws SQLException {
    String entry = vault.open(sql, purpose(row.workspace, row.name), row.sealed);
    return new StoredServer(
        row.workspace, row.name, Json.parse(entry).fields(), row.trusted, row.enabled);
  }

  static boolean has(Sql sql, String workspace, String name) throws SQLException {
    return sql.first(
            "SELECT name FROM servers WHERE workspace = ? AND name = ?",
            row -> row.getString(1),
            workspace,
            name)
        .isPresent();
  }

  private static String purpose(String workspace, String name) {
    return "server '" + name + "' in '" + workspace + "'";
  }

  /** Adds all of them or, if a name is taken, none. */
  public void add(List<StoredServer> servers) {
    store.change(
        sql -> {
          for (StoredServer server : servers) {
            sql.ensureWorkspace(server.workspace());
            int added =
                sql.update(
                    "INSERT INTO servers (workspace, name, position, enabled, trusted, entry) VALUES (?, ?, (SELECT COALESCE(MAX(position), 0) + 1 FROM servers), ?, ?, ?) ON CONFLICT DO NOTHING",
                    server.workspace(),
                    StoredServer.checkName(server.name()),
                    server.enabled(),
                    server.trusted(),
                    seal(sql, server));
            if (added == 0) {
              throw new ConfigException(
                  "There is a "
                      + purpose(server.workspace(), server.name())
                      + " already. Choose another name, or remove that one.");
            }
          }
          sql.announce(TOPIC);
        });
  }

  private String seal(Sql sql, StoredServer server) throws SQLException {
    return vault.seal(sql, purpose(server.workspace(), server.name()), server.entry().toString());
  }

  public void edit(String workspace, String name, UnaryOperator<StoredServer> edit) {
    store.change(
        sql -> {
          Row row =
              sql.query(SELECT, StoredServers::read).stream()
                  .filter(each -> each.workspace.equals(workspace) && each.name.equals(name))
                  .findFirst()
                  .orElseThrow(() -> missing(workspace, name));
          changeOne(
              sql,
              "UPDATE servers SET entry = ? WHERE workspace = ? AND name = ?",
              seal(sql, edit.apply(open(sql, row))),
              workspace,
              name);
        });
  }

  public void setEnabled(String workspace, String name, boolean enabled) {
    store.change(
        sql ->
            changeOne(
                sql,
                "UPDATE servers SET enabled = ? WHERE workspace = ? AND name = ?",
                enabled,
                workspace,
                name));
  }

  private static void changeOne(
      Sql sql, String statement, Object value, String workspace, String name) throws SQLException {
    if (sql.update(statement, value, workspace, name) == 0) {
      throw missing(workspace, name);
    }
    sql.announce(TOPIC);
  }

  public void remove(String workspace, String name) {
    store.change(
        sql -> {
          if (sql.update("DELETE FROM servers WHERE workspace = ? AND name = ?", workspace, name)
              == 0) {
            throw missing(workspace, name);
          }
          Catalogs.forgetStored(sql, workspace, name);
          Grants.forget(sql, workspace, name);
          sql.announce(TOPIC);
        });
  }

  private static ConfigException missing(String workspace, String name) {
    return new ConfigException(
        "The store has no "
            + purpose(workspace, name)
            + ". See 'patchbay server list'; a server of the config file is changed there.");
  }
}
