package dev.patchbay.notification;

import dev.patchbay.config.EmailSettings.Mail;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The emails that are still to be sent, one for each address, and how the others fared. */
record Outbox(Store store) {
  /** Longer than an attempt takes. After it, the process that made the attempt counts as dead. */
  private static final Duration LEASE = Duration.ofMinutes(2);

  /** An email that this process may now try to send. */
  record Letter(
      String id, String workspace, String recipient, String subject, String body, int attempt) {}

  /** Gives false if the hour's allowance is used. Alerts and clients have one each. */
  static boolean queue(Sql sql, String notification, Notice notice, Mail mail) throws SQLException {
    long now = System.currentTimeMillis();
    long used =
        sql.first(
                "SELECT COUNT(*) FROM (SELECT DISTINCT notification, queued_at FROM outbox WHERE queued_at > ? AND workspace = ? AND alert = ?) recent",
                row -> row.getLong(1),
                now - Duration.ofHours(1).toMillis(),
                notice.workspace(),
                notice.isAlert())
            .orElseThrow();
    if (used >= mail.maxPerHour()) {
      return false;
    }
    String body =
        "%s\n\n-- \n%s from %s, in the Patchbay workspace %s\n"
            .formatted(notice.message(), notice.severity(), notice.sender(), notice.workspace());
    sql.batch(
        """
        INSERT INTO outbox (id, workspace, notification, alert, recipient, state, attempts,
                            queued_at, due_at, problem, subject, body)
        VALUES (?, ?, ?, ?, ?, 'PENDING', 0, ?, ?, '', ?, ?)""",
        mail.to(),
        recipient ->
            List.of(
                UUID.randomUUID().toString(),
                notice.workspace(),
                notification,
                notice.isAlert(),
                recipient,
                now,
                now,
                "[Patchbay] " + notice.title(),
                body));
    return true;
  }

  /**
   * Takes the lease on an email that is due, untried ones first. Those to other addresses are left
   * for a process whose config names them.
   */
  Optional<Letter> claim(List<String> recipients, boolean onlyUntried) {
    long now = System.currentTimeMillis();
    Store.Work<Optional<Letter>> due =
        sql ->
            sql.first(
                "SELECT id, workspace, recipient, subject, body, attempts + 1 FROM outbox WHERE state = 'PENDING' AND due_at <= ? AND (attempts = 0 OR ?) AND recipient IN ("
                    + String.join(", ", Collections.nCopies(recipients.size(), "?"))
                    + ") ORDER BY attempts, due_at LIMIT 1",
                row ->
                    new Letter(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getInt(6)),
                Stream.<Object>concat(Stream.of(now, !onlyUntried), recipients.stream()).toArray());
    // Most polls find nothing, and must not take the write lock for that.
    if (store.read(Optional.empty(), due).isEmpty()) {
      return Optional.empty();
    }
    return store.write(
        NotificationRows.SUBJECT,
        sql -> {
          Optional<Letter> letter = due.run(sql);
          if (letter.isPresent()) {
            sql.update(
                "UPDATE outbox SET attempts = attempts + 1, due_at = ? WHERE id = ?",
                System.currentTimeMillis() + LEASE.toMillis(),
                letter.get().id);
          }
          return letter;
        });
  }

  void sent(Letter letter) {
    store.change(NotificationRows.SUBJECT, sql -> end(sql, letter, Delivery.State.SENT, ""));
  }

  void retryIn(long millis, Letter letter, String problem) {
    store.change(
        NotificationRows.SUBJECT,
        sql ->
            sql.update(
                "UPDATE outbox SET due_at = ?, problem = ? WHERE id = ?",
                System.currentTimeMillis() + millis,
                problem,
                letter.id));
  }

  /** Raises an alert, which is never emailed itself. */
  void giveUp(Letter letter, String problem) {
    String report = "Gave up on \"" + letter.subject + "\" at attempt " + letter.attempt + ": ";
    store.change(
        NotificationRows.SUBJECT,
        sql -> {
          end(sql, letter, Delivery.State.FAILED, problem);
          NotificationRows.raise(sql, Notice.emailFailed(letter.workspace, report + problem), 1);
        });
  }

  private static void end(Sql sql, Letter letter, Delivery.State state, String problem)
      throws SQLException {
    sql.update(
        "UPDATE outbox SET state = ?, problem = ?, subject = '', body = '' WHERE id = ?",
        state.name(),
        problem,
        letter.id);
  }

  List<Delivery> deliveries(String notification) {
    return store.query(
        "SELECT recipient, state, attempts, problem FROM outbox WHERE notification = ? ORDER BY queued_at, recipient",
        row ->
            new Delivery(
                row.getString(1),
                Delivery.State.valueOf(row.getString(2)),
                row.getInt(3),
                row.getString(4)),
        notification);
  }
}
