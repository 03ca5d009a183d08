package dev.patchbay.console.notifications;

import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.console.Events;
import dev.patchbay.console.Formats;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.console.workbench.Allowed;
import dev.patchbay.console.workbench.Paging;
import dev.patchbay.notification.Notification;
import dev.patchbay.notification.Notifications;
import dev.patchbay.store.Store;
import java.util.List;

/** Shows notifications as they come, and lets them be marked and deleted. */
public record NotificationPages(Store store) {
  private static final long POLL_MILLIS = 400;

  public void register(Routes routes) {
    routes.get("/notifications", visit -> list("notifications/page", visit));
    routes.stream("/notifications/live", this::follow);
    routes.post("/notifications/read-all", this::readAll);
    routes.post("/notifications/read", visit -> mark(visit, Notification.State.READ));
    routes.post("/notifications/done", visit -> mark(visit, Notification.State.ACKNOWLEDGED));
    routes.post("/notifications/delete", this::delete);
    routes.countUnreadWith(this::unread);
  }

  private int unread(Visit visit) {
    return Allowed.toUse(visit, BuiltinTool.LIST_NOTIFICATIONS) ? (int) seenBy(visit).unread() : 0;
  }

  /** Markdown costs more to draw than the list does to read, so it is drawn only on a change. */
  private void follow(Visit visit, Events events) {
    View shown = null;
    do {
      View list = list("notifications/list", visit);
      if (!list.equals(shown)) {
        events.send("message", list);
        shown = list;
      }
    } while (events.staysOpenFor(POLL_MILLIS));
  }

  /** One more than a page is read, which tells whether there is another. */
  private View list(String template, Visit visit) {
    Allowed.require(visit, BuiltinTool.LIST_NOTIFICATIONS);
    Paging paging = Paging.of(visit);
    long end = paging.offset() + Paging.SIZE;
    List<Notification> found = seenBy(visit).list(visit.flag("unread"), end + 1);
    return View.of(template)
        .with("notifications", paging.cut(found))
        .with("hasOlder", found.size() > end);
  }

  private Reply readAll(Visit visit) {
    Allowed.require(visit, BuiltinTool.MARK_NOTIFICATION_DONE);
    Notifications all = seenBy(visit);
    List<Notification> unread = all.list(true, Integer.MAX_VALUE);
    if (!unread.isEmpty()) {
      all.mark(unread, Notification.State.READ);
    }
    return Reply.NOTHING.saying(
        "Marked " + Formats.count(unread.size(), "notification") + " as read.");
  }

  private Reply mark(Visit visit, Notification.State state) {
    Allowed.require(visit, BuiltinTool.MARK_NOTIFICATION_DONE);
    seenBy(visit).mark(named(visit), state);
    return Reply.NOTHING;
  }

  private Reply delete(Visit visit) {
    Allowed.require(visit, BuiltinTool.DELETE_NOTIFICATION);
    seenBy(visit).delete(named(visit));
    return Reply.NOTHING.saying("Deleted the notification.");
  }

  private List<Notification> named(Visit visit) {
    return List.of(
        seenBy(visit)
            .find(visit.text("id"))
            .orElseThrow(() -> Problem.invalid("That notification is no longer there.")));
  }

  private Notifications seenBy(Visit visit) {
    return new Notifications(store, visit.workspace(), visit.identity());
  }
}
