package dev.patchbay.api;

import dev.patchbay.notification.Notification;
import dev.patchbay.notification.Notifications;
import dev.patchbay.notification.Notifier;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Store;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The workspace's notifications. */
public record NotificationHandlers(Store store, Notifier notifier) implements Handlers {
  @Override
  public Map<String, Handler> byOperation() {
    return Map.of(
        "listNotifications",
        this::list,
        "sendNotification",
        call -> Answer.of(notifier.send(call.workspace(), call.caller(), call.body())),
        "markNotification",
        Handlers.doing(this::mark),
        "deleteNotification",
        Handlers.doing(call -> seenBy(call).delete(named(call))));
  }

  private Answer list(ApiCall call) {
    return Answer.ofAll(
        seenBy(call).list(call.parameters().isTrue("unread"), call.number("limit")).stream()
            .map(Notification::facts));
  }

  private void mark(ApiCall call) {
    seenBy(call)
        .mark(named(call), Notification.State.valueOf(call.text("state").toUpperCase(Locale.ROOT)));
  }

  private List<Notification> named(ApiCall call) {
    return List.of(
        seenBy(call)
            .find(call.text("id"))
            .orElseThrow(
                () -> RpcException.invalidRequest("There is no such notification.").status(404)));
  }

  private Notifications seenBy(ApiCall call) {
    return new Notifications(store, call.workspace(), call.caller());
  }
}
