package dev.patchbay.cli;

import dev.patchbay.access.Keys;
import dev.patchbay.servers.StoredServers;
import dev.patchbay.servers.StoredWorkspaces;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;

/** What is stored in {@code PATCHBAY_HOME}, or in the database that takes its place. */
record Home(Store store, Vault vault) implements AutoCloseable {
  static Home of(Terminal terminal) {
    Store store = Store.of(terminal.home(), terminal.environment());
    return new Home(store, store.vault());
  }

  StoredServers servers() {
    return new StoredServers(store, vault);
  }

  StoredWorkspaces workspaces() {
    return new StoredWorkspaces(store);
  }

  Keys keys() {
    return new Keys(store);
  }

  @Override
  public void close() {
    store.close();
  }
}
