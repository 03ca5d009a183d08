package dev.patchbay.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;

/** Copies a store, as it is at one moment, into one file. Other processes go on writing. */
public record Backup(Store store, Vault vault) {
  /** The setting in which a backup carries the key. No live store has it. */
  static final String KEY_SETTING = "backup-secret-key";

  /** Gives whether the store has secrets, and so whether a restore needs the key. */
  public boolean writeTo(Path target, boolean withKey, boolean replace) {
    Path file = target.toAbsolutePath();
    try {
      check(file, replace);
      try (Draft draft = Draft.of(file)) {
        store.read(false, sql -> copy(sql, draft));
        boolean hasSecrets =
            draft.edit(
                sql -> {
                  boolean needsKey = Vault.isUsed(sql);
                  if (needsKey && withKey) {
                    sql.set(KEY_SETTING, vault.key(sql).toText());
                  }
                  return needsKey;
                });
        if (replace) {
          draft.finish(StandardCopyOption.ATOMIC_MOVE);
        } else {
          draft.finish();
        }
        return hasSecrets;
      }
    } catch (IOException | SQLException e) {
      throw notWritten(file, e);
    }
  }

  private void check(Path file, boolean replace) throws IOException {
    if (store.dialect() == Dialect.POSTGRES) {
      throw new StoreException(
          "The store is in "
              + store.name()
              + ". Back that up with pg_dump, and keep PATCHBAY_SECRET in another place."
              + " To back up the home's own store, leave PATCHBAY_DATABASE_URL unset.");
    }
    if (!store.read(false, sql -> true)) {
      throw new StoreException(
          "Nothing is stored in " + store.home() + ", so there is nothing to back up.");
    }
    Path folder = file.resolveSibling("");
    if (Files.isDirectory(file) || !Files.isDirectory(folder)) {
      throw new StoreException(
          "The backup cannot be written to " + file + ". Name a file in a folder that exists.");
    }
    if (Files.isSameFile(folder, store.home())
        && file.getFileName().toString().matches("(?i)patchbay\\.db(-\\w+)?|secret\\.key")) {
      throw new StoreException(file + " is part of the store itself. Choose another name.");
    }
    if (!replace && Files.exists(file)) {
      throw new StoreException(file + " exists. Choose another name, or replace it with --force.");
    }
  }

  private static boolean copy(Sql sql, Draft draft) {
    try {
      sql.update("VACUUM INTO ?", draft.path().toString());
      return true;
    } catch (SQLException e) {
      throw notWritten(draft.target(), e);
    }
  }

  private static StoreException notWritten(Path file, Exception cause) {
    return new StoreException(
        "The backup "
            + file
            + " was not made ("
            + cause
            + "). Check that its folder can be written, and that its disk is not full.");
  }
}
