package dev.patchbay.notification;

import dev.patchbay.notification.Notification.State;
import dev.patchbay.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** Adds notifications, inside a write, and reads their rows. */
final class NotificationRows {
  /** Of every write to the notifications and their emails. */
  static final String SUBJECT = "notifications";

  static final String SELECT =
      """
      SELECT n.*, (SELECT MIN(state) FROM outbox WHERE notification = n.id) AS email
      FROM notifications n
      """;

  /** Of those that clients sent. Alerts are few, and a client cannot push them out. */
  private static final int MOST_IN_A_WORKSPACE = 1000;

  /** What happens again after so long a pause is news again. */
  private static final Duration QUIET = Duration.ofHours(1);

  private NotificationRows() {}

  /** Gives the new notification's id. */
  static String add(Sql sql, Notice notice, long count) throws SQLException {
    String id = UUID.randomUUID().toString();
    long now = System.currentTimeMillis();
    sql.ensureWorkspace(notice.workspace());
    sql.update(
        """
        INSERT INTO notifications (id, workspace, position, topic, state, count, created_at,
                                   updated_at, sender, severity, title, message)
        VALUES (?, ?, ?, ?, 'UNREAD', ?, ?, ?, ?, ?, ?, ?)""",
        id,
        notice.workspace(),
        nextPosition(sql, notice),
        notice.topic(),
        count,
        now,
        now,
        notice.sender(),
        notice.severity().name(),
        notice.title(),
        notice.message());
    sql.update(
        """
        DELETE FROM notifications WHERE workspace = ? AND topic IS NULL AND position <= (
          SELECT position FROM notifications WHERE workspace = ? AND topic IS NULL
          ORDER BY position DESC LIMIT 1 OFFSET ?)""",
        notice.workspace(),
        notice.workspace(),
        MOST_IN_A_WORKSPACE);
    return id;
  }

  /** Folds the alert into the one on its topic, if there is one. Gives the id if it is news. */
  static Optional<String> raise(Sql sql, Notice alert, long count) throws SQLException {
    Notification earlier =
        sql.first(
                SELECT + "WHERE workspace = ? AND topic = ?",
                NotificationRows::read,
                alert.workspace(),
                alert.topic())
            .orElse(null);
    if (earlier == null) {
      return Optional.of(add(sql, alert, count));
    }
    long now = System.currentTimeMillis();
    boolean anew = earlier.state() == State.ACKNOWLEDGED;
    boolean news = anew || now - earlier.updatedAt() > QUIET.toMillis();
    sql.update(
        "UPDATE notifications SET position = ?, state = ?, count = ?, updated_at = ?, message = ? WHERE id = ?",
        nextPosition(sql, alert),
        (news || alert.accumulates() ? State.UNREAD : earlier.state()).name(),
        anew ? count : earlier.count() + count,
        now,
        earlier.state() == State.UNREAD ? alert.messageAfter(earlier.notice()) : alert.message(),
        earlier.id());
    return news ? Optional.of(earlier.id()) : Optional.empty();
  }

  /** Nothing from before this time is shown. */
  static long oldestKept() {
    return System.currentTimeMillis() - Notification.KEPT.toMillis();
  }

  static void deleteExpired(Sql sql) throws SQLException {
    sql.update("DELETE FROM notifications WHERE updated_at < ?", oldestKept());
    sql.update("DELETE FROM outbox WHERE queued_at < ?", oldestKept());
  }

  private static long nextPosition(Sql sql, Notice notice) throws SQLException {
    return sql.first(
            "SELECT COALESCE(MAX(position), 0) + 1 FROM notifications WHERE workspace = ?",
            row -> row.getLong(1),
            notice.workspace())
        .orElseThrow();
  }

  static Notification read(ResultSet row) throws SQLException {
    String email = row.getString("email");
    return new Notification(
        row.getString("id"),
        new Notice(
            row.getString("workspace"),
            row.getString("topic"),
            row.getString("sender"),
            Notice.Severity.valueOf(row.getString("severity")),
            row.getString("title"),
            row.getString("message")),
        State.valueOf(row.getString("state")),
        row.getLong("count"),
        row.getLong("created_at"),
        row.getLong("updated_at"),
        email == null ? null : Delivery.State.valueOf(email));
  }
}
