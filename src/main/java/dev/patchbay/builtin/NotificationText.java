package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;

/** The words for a list of notifications. */
final class NotificationText {
  private NotificationText() {}

  static String list(Fields reply) {
    List<Json> notifications = reply.elements("notifications");
    return Lines.paragraphs(
        "Found " + Lines.count(notifications.size(), "notification") + ".",
        Lines.numbered(notifications, NotificationText::entry));
  }

  private static String entry(Fields notification) {
    String state =
        notification.isTrue("completed") ? "done" : notification.isTrue("read") ? "read" : "unread";
    long count = notification.integer("count", 1);
    return Lines.plain(notification.get("title"))
        + " ("
        + state
        + (count > 1 ? ", " + count + " times" : "")
        + ")\n"
        + Lines.labelled(
            notification,
            "ID:id",
            "Severity:severity",
            "Created:created_at",
            "Email:email",
            "Link:link",
            "Message:message");
  }
}
