package dev.patchbay.notification;

import dev.patchbay.notification.Notification.State;
import dev.patchbay.protocol.Identity;
import dev.patchbay.store.Store;
import java.util.List;
import java.util.Optional;

/**
 * The notifications of one workspace, as one reader sees them. Alerts name servers and tools, so a
 * key that is held to some tools sees none.
 */
public record Notifications(Store store, String workspace, Identity reader) {
  private static final String VISIBLE =
      "WHERE workspace = ? AND updated_at >= ? AND (topic IS NULL OR ?) ";

  /** The newest first. */
  public List<Notification> list(boolean onlyUnread, long limit) {
    return store.query(
        NotificationRows.SELECT
            + VISIBLE
            + "AND (state = 'UNREAD' OR ?) ORDER BY position DESC LIMIT ?",
        NotificationRows::read,
        workspace,
        NotificationRows.oldestKept(),
        !reader.isRestricted(),
        !onlyUnread,
        limit);
  }

  public long unread() {
    return store.read(
        0L,
        sql ->
            sql.first(
                    "SELECT COUNT(*) FROM notifications " + VISIBLE + "AND state = 'UNREAD'",
                    row -> row.getLong(1),
                    workspace,
                    NotificationRows.oldestKept(),
                    !reader.isRestricted())
                .orElseThrow());
  }

  /** By its id, or the short form of that. */
  public Optional<Notification> find(String id) {
    List<Notification> found =
        store.query(
            NotificationRows.SELECT
                + VISIBLE
                + "AND ? IN (id, SUBSTR(id, 1, "
                + Notification.SHORT_ID
                + "))",
            NotificationRows::read,
            workspace,
            NotificationRows.oldestKept(),
            !reader.isRestricted(),
            id);
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  /** The operator's addresses are in these, so they are not for a model. */
  public List<Delivery> deliveries(Notification notification) {
    return new Outbox(store).deliveries(notification.id());
  }

  /** Being read does not undo an acknowledgement. */
  public void mark(List<Notification> notifications, State state) {
    store.change(
        NotificationRows.SUBJECT,
        sql ->
            sql.batch(
                "UPDATE notifications SET state = ? WHERE id = ? AND (state = 'UNREAD' OR ?)",
                notifications,
                each -> List.of(state.name(), each.id(), state != State.READ)));
  }

  public void delete(List<Notification> notifications) {
    store.change(
        NotificationRows.SUBJECT,
        sql ->
            sql.batch(
                "DELETE FROM notifications WHERE id = ?",
                notifications,
                each -> List.of(each.id())));
  }
}
