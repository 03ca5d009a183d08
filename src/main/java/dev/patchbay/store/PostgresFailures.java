package dev.patchbay.store;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;

/** Puts PostgreSQL's error codes into words, with what to do about each. */
record PostgresFailures(PostgresUrl url) {
  private static final String CHECK_URL = " in " + PostgresSettings.URL + ".";

  StoreException explain(SQLException failure) {
    if (failure instanceof SQLTransientConnectionException) {
      // The pool gives as the cause why it could make no connection, if it tried.
      return failure.getCause() instanceof SQLException cause
          ? explain(cause)
          : saying("is too busy: no connection came free. Try again.");
    }
    String said = " (" + quote(failure) + "). ";
    return saying(
        switch (stateOf(failure)) {
          case "28000", "28P01", "08004" ->
              "refuses the login" + said + "Check the user, the password and sslmode" + CHECK_URL;
          case "3D000" -> "does not exist. Make it with createdb, or correct its name" + CHECK_URL;
          case "42501", "3F000" ->
              "does not let this user do all that is needed"
                  + said
                  + "Make the user the owner of the database.";
          case "42P07", "42703" ->
              "has tables that are not Patchbay's" + said + "Give Patchbay a database of its own.";
          case "53100" ->
              "cannot be written, as its disk is full. Nothing was changed. Free some space, and try again.";
          case "53300" -> "takes no more connections" + said + "Raise its max_connections.";
          case "25006" -> "is read-only. Name the primary server" + CHECK_URL;
          case "55P03" ->
              "is held by another writer, for over "
                  + PostgresDatabase.LOCK_SECONDS
                  + " s now. Nothing was changed. Try again.";
          default ->
              isAway(failure)
                  ? "cannot be reached" + said + "Check that it runs, and its address" + CHECK_URL
                  : "failed: " + quote(failure);
        });
  }

  /** For the one failure after which a write may be stored all the same. */
  StoreException explainCommit(SQLException failure) {
    return isAway(failure)
        ? saying("went away before it had confirmed a write, which may or may not be stored.")
        : explain(failure);
  }

  StoreException lacksVectors(SQLException failure) {
    return isAway(failure)
        ? explain(failure)
        : saying(
            "lacks the pgvector extension ("
                + quote(failure)
                + "). Install pgvector on its server, and as a superuser run 'CREATE EXTENSION vector' in the database.");
  }

  StoreException saying(String problem) {
    return new StoreException("The database " + url + " " + problem);
  }

  /** The class of connection errors, and a server that is stopping or starting. */
  private static boolean isAway(SQLException failure) {
    return stateOf(failure).matches("08...|57P0.");
  }

  private static String stateOf(SQLException failure) {
    return Objects.toString(failure.getSQLState(), "08000");
  }

  /** A batch's own message has the values of its statement. */
  private static String quote(SQLException failure) {
    SQLException inner = Objects.requireNonNullElse(failure.getNextException(), failure);
    return String.valueOf(inner.getMessage()).split("\\R|\\.( |$)", 2)[0];
  }
}
