package dev.patchbay.store;

import dev.patchbay.io.PrivateFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts the store's secrets. On SQLite the key is the home's key file, which is made with the
 * first of them. On PostgreSQL it is in the database, under the {@link SharedSecret}.
 */
public final class Vault {
  /** Something sealed with the first secret, by which a wrong key is told from the right one. */
  private static final String PROOF = "secret-key-proof";

  private final Path file;
  private final @Nullable SharedSecret shared;
  private volatile @Nullable SecretKey key;

  public Vault(Path home) {
    this(home, null);
  }

  Vault(Path home, @Nullable SharedSecret shared) {
    this.file = home.resolve("secret.key");
    this.shared = shared;
  }

  public Path file() {
    return file;
  }

  /** Lets the cipher load while other things do, if there are secrets. */
  public void loadEarly() {
    if (shared != null || Files.exists(file)) {
      SecretKey.loadCipher();
    }
  }

  /** Call inside a write, whose lock keeps two processes from each making a key. */
  public String seal(Sql sql, String purpose, String secret) throws SQLException {
    if (shared == null && !isUsed(sql)) {
      if (!Files.exists(file)) {
        save(SecretKey.generate());
      }
      sql.set(PROOF, load(file).seal(PROOF, ""));
    }
    return key(sql).seal(purpose, secret);
  }

  public String open(Sql sql, String purpose, String sealed) throws SQLException {
    return key(sql)
        .open(purpose, sealed)
        .orElseThrow(
            () ->
                new StoreException(
                    "The stored secret of "
                        + purpose
                        + " is damaged. Remove it, and add it again."));
  }

  SecretKey key(Sql sql) throws SQLException {
    SecretKey known = key;
    if (known == null) {
      known = shared != null ? shared.unwrap(sql) : fittingKey(sql);
      key = known;
    }
    return known;
  }

  private SecretKey fittingKey(Sql sql) throws SQLException {
    SecretKey loaded = load(file);
    if (!fits(loaded, sql)) {
      throw new StoreException(
          file
              + " is not the key that the store's secrets were encrypted with. Put that one back.");
    }
    return loaded;
  }

  static boolean isUsed(Sql sql) throws SQLException {
    return sql.setting(PROOF).isPresent();
  }

  static boolean fits(SecretKey key, Sql sql) throws SQLException {
    return key.open(PROOF, sql.setting(PROOF).orElse("")).isPresent();
  }

  static SecretKey load(Path file) {
    try {
      return SecretKey.parse(Files.readString(file))
          .orElseThrow(
              () ->
                  new StoreException(
                      file + " does not hold a key. Use the store's own secret.key."));
    } catch (IOException e) {
      throw new StoreException(
          "The store's secrets need the key file "
              + file
              + ", which cannot be read. Put it there.");
    }
  }

  void save(SecretKey made) {
    try {
      PrivateFiles.write(file, made.toText().getBytes(StandardCharsets.US_ASCII));
    } catch (IOException e) {
      throw new StoreException(
          "The key file "
              + file
              + " cannot be written ("
              + e.getMessage()
              + "). Check that the disk is not full.");
    }
  }
}
