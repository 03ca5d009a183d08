package dev.patchbay.servers;

import dev.patchbay.access.Keys;
import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.store.Store;
import java.util.List;
import java.util.Optional;

/** The workspaces in the store, and which one is active. */
public record StoredWorkspaces(Store store) {
  private static final String ACTIVE = "active-workspace";

  public List<String> names() {
    return store.query("SELECT name FROM workspaces ORDER BY name", row -> row.getString(1));
  }

  public String active() {
    return store
        .read(Optional.<String>empty(), sql -> sql.setting(ACTIVE))
        .orElse(Config.DEFAULT_WORKSPACE);
  }

  public void create(String name) {
    if (!name.matches("[A-Za-z0-9][\\w.-]{0,63}")) {
      throw new ConfigException(
          "A workspace's name is part of a URL. Use up to 64 letters, digits, dots, hyphens and underscores.");
    }
    store.change(
        sql -> {
          sql.ensureWorkspace(name);
          sql.announce(StoredServers.TOPIC);
        });
  }

  public void use(String name) {
    store.change(
        sql -> {
          sql.ensureWorkspace(name);
          sql.set(ACTIVE, name);
          sql.announce(StoredServers.TOPIC);
        });
  }

  /** Deletes all that is stored for it, and revokes its keys. */
  public void remove(String name) {
    store.change(
        sql -> {
          if (name.equals(Config.DEFAULT_WORKSPACE)) {
            throw new ConfigException("The workspace 'default' cannot be removed.");
          }
          if (sql.setting(ACTIVE).filter(name::equals).isPresent()) {
            throw new ConfigException(
                "The workspace '"
                    + name
                    + "' is active. Switch with 'patchbay workspace use' first.");
          }
          sql.update("DELETE FROM workspaces WHERE name = ?", name);
          Keys.revokeAllOf(sql, name);
          sql.announce(StoredServers.TOPIC);
          sql.announce(Catalogs.TOPIC);
        });
  }
}
