package dev.patchbay.notification;

import dev.patchbay.builtin.Backend;
import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.config.EmailSettings;
import dev.patchbay.config.EmailSettings.Mail;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Settings;
import dev.patchbay.gateway.Monitor;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.servers.Catalogs;
import dev.patchbay.servers.ToolChange;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.upstream.LocalCall;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A running gateway's notifications: the four tools, and the alerts that it raises itself. */
public final class Notifier implements Monitor, Backend, Catalogs.Listener, AutoCloseable {
  private static final int LONGEST_MADE_TITLE = 60;

  private final Store store;
  private final Supplier<Settings> settings;
  private final Postman postman;
  private final Alerts alerts = new Alerts(this::raise);

  /** Takes up the emails that an earlier process left, if email is set up. */
  public Notifier(Store store, Supplier<Settings> settings, Map<String, String> environment) {
    this.store = store;
    this.settings = settings;
    this.postman = new Postman(new Outbox(store), settings, environment);
    postman.wake();
  }

  @Override
  public void serverDown(String workspace, String server, String report) {
    alerts.note(Notice.serverDown(workspace, server, report));
  }

  @Override
  public void serverComplained(String workspace, String server, String report) {
    alerts.note(Notice.serverError(workspace, server, report));
  }

  @Override
  public void toolsChanged(String workspace, ServerConfig server, List<ToolChange> changes) {
    raise(Notice.toolsChanged(workspace, server, changes), 1);
  }

  /** The user is null for a sign-in that the whole workspace shares. */
  public void signInRevoked(
      String workspace, @Nullable String user, String server, String loginCommand) {
    alerts.note(Notice.signInRevoked(workspace, user, server, loginCommand));
  }

  private void raise(Notice alert, long count) {
    Mail mail = settings.get().email().mail();
    store.change(
        NotificationRows.SUBJECT,
        sql -> {
          NotificationRows.deleteExpired(sql);
          Optional<String> news = NotificationRows.raise(sql, alert, count);
          if (news.isPresent() && mail != null && mail.alerts()) {
            Outbox.queue(sql, news.get(), alert, mail);
          }
        });
    postman.wake();
  }

  @Override
  public Set<BuiltinTool> tools() {
    return Set.of(
        BuiltinTool.SEND_NOTIFICATION,
        BuiltinTool.LIST_NOTIFICATIONS,
        BuiltinTool.MARK_NOTIFICATION_DONE,
        BuiltinTool.DELETE_NOTIFICATION);
  }

  @Override
  public Fields run(BuiltinTool tool, Fields arguments, String workspace, LocalCall call) {
    Identity caller = call.caller();
    Notifications visible = new Notifications(store, workspace, caller);
    return switch (tool) {
      case SEND_NOTIFICATION -> send(workspace, caller, arguments);
      case LIST_NOTIFICATIONS -> {
        List<Notification> found =
            visible.list(arguments.isTrue("onlyUnread"), arguments.integer("limit", 20));
        yield Fields.of(
                "notifications", Json.array(found.stream().map(Notification::facts).toList()))
            .with("success", true);
      }
      case MARK_NOTIFICATION_DONE -> {
        visible.mark(named(visible, arguments), Notification.State.ACKNOWLEDGED);
        yield success("The notification is marked as done.");
      }
      case DELETE_NOTIFICATION -> {
        visible.delete(named(visible, arguments));
        yield success("The notification is deleted.");
      }
      default -> throw new IllegalArgumentException(tool.toolName());
    };
  }

  private static Notice notice(Fields arguments, String workspace, Identity caller) {
    String message = Objects.requireNonNull(arguments.text("message"));
    String title = Objects.requireNonNullElse(arguments.text("title"), "");
    String firstLine = message.strip().lines().findFirst().orElse("");
    return new Notice(
        workspace,
        null,
        caller.user(),
        Notice.Severity.valueOf(Objects.requireNonNull(arguments.text("severity"))),
        title.isBlank() ? Texts.shorten(firstLine, LONGEST_MADE_TITLE) : title,
        message);
  }

  /** The arguments are those of the tool, checked and with its defaults. */
  public Fields send(String workspace, Identity caller, Fields arguments) {
    Notice notice = notice(arguments, workspace, caller);
    boolean byEmail = arguments.isTrue("sendEmail");
    Fields reply =
        store.write(
            NotificationRows.SUBJECT,
            sql -> {
              NotificationRows.deleteExpired(sql);
              String id = NotificationRows.add(sql, notice, 1);
              String stored = "Stored the notification " + id + ".";
              return (byEmail ? email(sql, id, notice, stored) : success(stored)).with("id", id);
            });
    if (byEmail) {
      postman.wake();
    }
    return reply;
  }

  private Fields email(Sql sql, String id, Notice notice, String stored) throws SQLException {
    EmailSettings email = settings.get().email();
    Mail mail = email.mail();
    if (mail != null && Outbox.queue(sql, id, notice, mail)) {
      return success(stored + " Its email is queued.").with("emailQueued", true);
    }
    String reason =
        mail == null
            ? email.whyNot()
            : "the limit of " + mail.maxPerHour() + " emails an hour (\"maxPerHour\") is reached.";
    return success(stored + " No email was sent: " + reason).with("emailQueued", false);
  }

  private static List<Notification> named(Notifications visible, Fields arguments) {
    return visible
        .find(Objects.requireNonNull(arguments.text("notificationId")))
        .map(List::of)
        .orElseThrow(
            () ->
                RpcException.invalidParams(
                    "There is no such notification. Use an ID that pluggedin_list_notifications shows."));
  }

  private static Fields success(String message) {
    return Fields.of("message", message).with("success", true);
  }

  @Override
  public void close() {
    alerts.close();
    postman.close();
  }
}
