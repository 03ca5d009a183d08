package dev.patchbay.store;

import dev.patchbay.config.ConfigException;
import dev.patchbay.io.Digests;
import java.sql.SQLException;

/**
 * The secret that nodes share. It encrypts only the store's key, which is kept in the database. So
 * a store moves under it by that one row, whatever its tables have sealed.
 */
record SharedSecret(SecretKey wrapper) {
  static final String VARIABLE = "PATCHBAY_SECRET";

  private static final String WRAPPED_KEY = "wrapped-secret-key";
  private static final int SHORTEST = 32;
  private static final int FEWEST_DIFFERENT = 8;

  /** A file that it was read from may have left a line break on it. */
  static SharedSecret of(String given) {
    String secret = given.strip();
    if (secret.length() < SHORTEST || secret.chars().distinct().count() < FEWEST_DIFFERENT) {
      throw new ConfigException(
          VARIABLE
              + (secret.isEmpty() ? " is not set" : " is too easy to guess")
              + ". On PostgreSQL it encrypts the stored secrets, and takes "
              + SHORTEST
              + " or more random characters. Make one with 'openssl rand -hex 32', and give it to every node.");
    }
    return new SharedSecret(SecretKey.parse(Digests.sha256(WRAPPED_KEY + secret)).orElseThrow());
  }

  void keep(Sql sql, SecretKey key) throws SQLException {
    sql.set(WRAPPED_KEY, wrapper.seal(WRAPPED_KEY, key.toText()));
  }

  SecretKey unwrap(Sql sql) throws SQLException {
    return sql.setting(WRAPPED_KEY)
        .flatMap(wrapped -> wrapper.open(WRAPPED_KEY, wrapped))
        .flatMap(SecretKey::parse)
        .orElseThrow(
            () ->
                new StoreException(
                    VARIABLE
                        + " is not the one that this database was set up with. Give every node that same secret."));
  }
}
