package dev.patchbay.store;

import dev.patchbay.io.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Backup} the store, where there is none. It writes only after every check. */
public final class Restore {
  private final Store store;
  private final Vault vault;
  private final SqliteFile backup;

  public Restore(Store store, Path backup) {
    this.store = store;
    this.vault = store.vault();
    this.backup = new SqliteFile(backup.toAbsolutePath());
  }

  /**
   * Gives whether the backup has secrets.
   *
   * @param keyFile null for the key in the backup, or else the home's own
   * @param conversion makes, on PostgreSQL, what the two databases do not keep alike
   */
  public boolean run(@Nullable Path keyFile, Store.Change conversion) {
    return store.database() instanceof PostgresDatabase shared
        ? intoPostgres(shared.schema(), keyFile, conversion)
        : intoHome(SqliteFile.in(store.home()), keyFile);
  }

  private boolean intoHome(SqliteFile target, @Nullable Path keyFile) {
    checkIsNew(target);
    Optional<SecretKey> key = inspect(keyFile);
    try {
      PrivateFiles.createFolders(target.folder());
      try (Draft draft = Draft.of(target.path())) {
        fill(draft);
        key.filter(needed -> !Files.exists(vault.file())).ifPresent(vault::save);
        draft.finish();
      }
    } catch (IOException | SQLException e) {
      throw notRestored(e, "the home");
    }
    return key.isPresent();
  }

  /** By way of a copy, which is brought to the present format first. */
  private boolean intoPostgres(
      PostgresSchema target, @Nullable Path keyFile, Store.Change conversion) {
    Optional<SecretKey> key = inspect(keyFile);
    Path temp = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    try (Draft draft = Draft.of(SqliteFile.in(temp).path())) {
      fill(draft);
      return draft.edit(
          copy -> {
            target.createWith(
                key.orElseGet(SecretKey::generate),
                sql -> {
                  new TableCopy(copy, sql).run();
                  conversion.run(sql);
                });
            return key.isPresent();
          });
    } catch (IOException | SQLException e) {
      throw notRestored(e, temp.toString());
    }
  }

  private void fill(Draft draft) throws IOException, SQLException {
    try (OutputStream out = Files.newOutputStream(draft.path())) {
      Files.copy(backup.path(), out);
    }
    draft.edit(Restore::makeLive);
  }

  /** A log that is left from another database would be applied to the restored one. */
  private static void checkIsNew(SqliteFile target) {
    if (Files.exists(target.path()) || target.hasLog()) {
      throw new StoreException(
          "There is a store already, "
              + (target.hasLog() ? target.log() : target.path())
              + ". Stop Patchbay and move the patchbay.db files away, or use another PATCHBAY_HOME.");
    }
  }

  private void checkIsWhole() {
    if (!Files.isRegularFile(backup.path()) || !Files.isReadable(backup.path())) {
      throw new StoreException(backup.path() + " is not a file that can be read. Check the path.");
    }
    if (backup.hasLog()) {
      throw new StoreException(
          backup.path()
              + " is a store whose latest changes are in its -wal file. Run 'patchbay backup' on its home first.");
    }
  }

  /** Gives the key, if the backup needs one. */
  private Optional<SecretKey> inspect(@Nullable Path keyFile) {
    checkIsWhole();
    try (Connection connection = backup.connectAtRest()) {
      Sql sql = new Sql(connection, Dialect.SQLITE);
      if (Migrations.isBlank(sql)
          || !sql.query("PRAGMA integrity_check", row -> row.getString(1)).equals(List.of("ok"))) {
        throw unusable();
      }
      Migrations.isCurrent(sql, backup.path().toString());
      return Vault.isUsed(sql) ? Optional.of(key(sql, keyFile)) : Optional.empty();
    } catch (SQLException e) {
      throw unusable();
    }
  }

  private SecretKey key(Sql sql, @Nullable Path keyFile) throws SQLException {
    Optional<SecretKey> found =
        keyFile != null
            ? Optional.of(Vault.load(keyFile))
            : sql.setting(Backup.KEY_SETTING).flatMap(SecretKey::parse);
    Optional<SecretKey> own = Optional.of(vault.file()).filter(Files::exists).map(Vault::load);
    String fix = "Give the secret.key of the home that it came from, with --key FILE.";
    SecretKey key =
        found
            .or(() -> own)
            .orElseThrow(() -> new StoreException("The backup has secrets, but no key. " + fix));
    if (!Vault.fits(key, sql)) {
      Path source = keyFile != null ? keyFile : found.isPresent() ? backup.path() : vault.file();
      throw new StoreException("The key in " + source + " does not fit the backup. " + fix);
    }
    if (store.dialect() == Dialect.SQLITE && own.isPresent() && !Vault.fits(own.get(), sql)) {
      throw new StoreException(
          vault.file() + " is another key, which other backups may need. Move it away first.");
    }
    return key;
  }

  /** Gives the format that it then has. */
  private static int makeLive(Sql sql) throws SQLException {
    sql.query("PRAGMA secure_delete = ON", row -> true);
    sql.update("DELETE FROM settings WHERE name = ?", Backup.KEY_SETTING);
    return sql.inTransaction(Migrations::apply);
  }

  private StoreException notRestored(Exception cause, String folder) {
    return new StoreException(
        "The store %s was not restored (%s). Check that %s can be written, and that its disk is not full."
            .formatted(store.name(), cause, folder));
  }

  private StoreException unusable() {
    return new StoreException(
        backup.path() + " is damaged, or is not a backup of Patchbay. Use another one.");
  }
}
