package dev.patchbay.activity;

import dev.patchbay.store.Store;

/** Installs from a registry and their removals, which count towards trending. */
public record Installs(Store store) {
  /** Counts nothing if the server is installed already. */
  public void installed(String workspace, String server) {
    move(workspace, server, 0, 1);
  }

  /** Counts nothing for a server that was not installed. */
  public void removed(String workspace, String server) {
    move(workspace, server, 1, 0);
  }

  private void move(String workspace, String server, int from, int to) {
    store.change(
        sql -> {
          int now =
              sql.first(
                      "SELECT COALESCE(SUM(change), 0) FROM activity_installs WHERE workspace = ? AND server = ?",
                      row -> row.getInt(1),
                      workspace,
                      server)
                  .orElseThrow();
          if (now == from) {
            sql.ensureWorkspace(workspace);
            sql.update(
                "INSERT INTO activity_installs (workspace, server, made_at, change) VALUES (?, ?, ?, ?)",
                workspace,
                server,
                System.currentTimeMillis(),
                to - from);
          }
        });
  }
}
