package dev.patchbay.playground;

import dev.patchbay.protocol.Identity;
import dev.patchbay.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Answers and their runs in the store. Through these rows any process can follow, stop or take up
 * an answer that another has begun.
 */
final class AnswerRows {
  /** A run that has not reported for this long has lost its process. */
  private static final long LOST_MILLIS = 15_000;

  private static final String WITH_RUNS =
      " FROM conversation_answers a LEFT JOIN conversation_runs r ON r.answer = a.id";

  /**
   * The little of an answer that tells whether it has changed.
   *
   * @param run null unless it is running
   */
  record Pulse(String answer, long version, @Nullable String run, Draft draft) {}

  private AnswerRows() {}

  static void add(Sql sql, String conversation, int turn, int position, Answer answer)
      throws SQLException {
    sql.update(
        "INSERT INTO conversation_answers (id, conversation, turn, position, version, body) VALUES (?, ?, ?, ?, 0, ?)",
        answer.id(),
        conversation,
        turn,
        position,
        Stored.write(answer));
  }

  /** An answer that is not running loses its run. */
  static void save(Sql sql, Answer answer) throws SQLException {
    sql.update(
        "UPDATE conversation_answers SET version = version + 1, body = ? WHERE id = ?",
        Stored.write(answer),
        answer.id());
    if (answer.state() != Answer.State.RUNNING) {
      sql.update("DELETE FROM conversation_runs WHERE answer = ?", answer.id());
    }
  }

  static List<Answer> ofTurn(Sql sql, String conversation, int turn) throws SQLException {
    return sql.query(
        "SELECT a.body, r.*"
            + WITH_RUNS
            + " WHERE a.conversation = ? AND a.turn = ? ORDER BY a.position",
        row -> {
          Answer answer = Stored.read(row.getString("body"), Answer.class);
          return answer.state() == Answer.State.RUNNING && runIn(row) == null
              ? answer.brokenOff(
                  Answer.State.FAILED,
                  draftIn(row),
                  "Patchbay went down while the model was answering.")
              : answer;
        },
        conversation,
        turn);
  }

  static List<Pulse> pulses(Sql sql, String conversation, int turn) throws SQLException {
    return sql.query(
        "SELECT a.id AS answer_id, a.version, r.*"
            + WITH_RUNS
            + " WHERE a.conversation = ? AND a.turn = ? ORDER BY a.position",
        row ->
            new Pulse(row.getString("answer_id"), row.getLong("version"), runIn(row), draftIn(row)),
        conversation,
        turn);
  }

  private static @Nullable String runIn(ResultSet row) throws SQLException {
    return row.getLong("seen_at") > System.currentTimeMillis() - LOST_MILLIS
        ? row.getString("id")
        : null;
  }

  private static Draft draftIn(ResultSet row) throws SQLException {
    return new Draft(
        Objects.toString(row.getString("thinking"), ""),
        Objects.toString(row.getString("draft"), ""));
  }

  /** Gives the id of a new run, which takes the place of any lost one. */
  static String claim(Sql sql, Answer answer) throws SQLException {
    String run = UUID.randomUUID().toString();
    sql.update("DELETE FROM conversation_runs WHERE answer = ?", answer.id());
    sql.update(
        "INSERT INTO conversation_runs (id, answer, seen_at, stopping, thinking, draft) VALUES (?, ?, ?, ?, '', '')",
        run,
        answer.id(),
        System.currentTimeMillis(),
        false);
    return run;
  }

  /** Gives whether the run is asked to stop, or nothing if the answer is no longer the run's. */
  static Optional<Boolean> report(Sql sql, String run, Draft draft) throws SQLException {
    return sql.first(
        "UPDATE conversation_runs SET seen_at = ?, thinking = ?, draft = ? WHERE id = ? RETURNING stopping",
        row -> row.getBoolean(1),
        System.currentTimeMillis(),
        draft.thinking(),
        draft.text(),
        run);
  }

  /** Gives the id of the run that was asked. */
  static Optional<String> askToStop(Sql sql, Answer answer) throws SQLException {
    return sql.first(
        "UPDATE conversation_runs SET stopping = ? WHERE answer = ? RETURNING id",
        row -> row.getString(1),
        true,
        answer.id());
  }

  static long runningFor(Sql sql, Identity user) throws SQLException {
    return sql.first(
            "SELECT count(*) FROM conversation_runs r JOIN conversation_answers a ON a.id = r.answer JOIN conversations c ON c.id = a.conversation"
                + " WHERE c.workspace = ? AND c.user_name = ? AND r.seen_at > ?",
            row -> row.getLong(1),
            user.workspace(),
            user.user(),
            System.currentTimeMillis() - LOST_MILLIS)
        .orElse(0L);
  }
}
