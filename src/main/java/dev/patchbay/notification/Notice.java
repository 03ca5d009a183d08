package dev.patchbay.notification;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Words;
import dev.patchbay.io.Texts;
import dev.patchbay.servers.ToolChange;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a notification says. One that Patchbay raises itself is an alert.
 *
 * @param topic what an alert is about, which is the same for its repeats; null if a client sent it
 */
public record Notice(
    String workspace,
    @Nullable String topic,
    String sender,
    Severity severity,
    String title,
    String message) {
  private static final int LONGEST_REPORT = 2000;
  private static final int LONGEST_DIFFS = 20_000;
  private static final String TOOLS = "tools:";

  /** How urgent it is. */
  public enum Severity {
    INFO,
    SUCCESS,
    WARNING,
    ALERT
  }

  static Notice serverDown(String workspace, String server, String report) {
    String title = "Server '" + server + "' went down";
    return alert(workspace, "down:" + server, Severity.ALERT, title, brief(report));
  }

  static Notice serverError(String workspace, String server, String report) {
    String title = "Server '" + server + "' reported an error";
    return alert(workspace, "error:" + server, Severity.WARNING, title, brief(report));
  }

  static Notice signInRevoked(
      String workspace, @Nullable String user, String server, String loginCommand) {
    String whose = user == null ? "The sign-in" : "The sign-in of '" + user + "'";
    String title = whose + " to server '" + server + "' was revoked";
    String message = title + ". To sign in again, run:\n  " + loginCommand;
    return alert(workspace, "sign-in:" + title, Severity.WARNING, title, message);
  }

  static Notice emailFailed(String workspace, String report) {
    return alert(workspace, "email", Severity.WARNING, "An email was not sent", brief(report));
  }

  static Notice toolsChanged(String workspace, ServerConfig server, List<ToolChange> changes) {
    // What one user's credentials show is not for the whole workspace to read.
    String diffs =
        server.isPersonal() ? "Add --dry-run to see the changes first." : firstDiffs(changes);
    String message =
        server.appearance().pinned() ? howToApprove(workspace, server) + "\n\n" + diffs : diffs;
    return alert(
        workspace,
        TOOLS + server.name(),
        Severity.WARNING,
        "Server '" + server.name() + "' changed its tools",
        Texts.shorten(message, LONGEST_DIFFS));
  }

  /** Those that the message has no room for are not worked out. */
  private static String firstDiffs(List<ToolChange> changes) {
    StringJoiner diffs = new StringJoiner("\n");
    for (int i = 0; i < changes.size() && diffs.length() <= LONGEST_DIFFS; i++) {
      diffs.add(changes.get(i).diff());
    }
    return diffs.toString();
  }

  private static String howToApprove(String workspace, ServerConfig server) {
    return "These tools are withheld until you run this"
        + (server.source() == ServerConfig.Source.FILE
            ? ", with the gateway's --config if it has one"
            : "")
        + ":\n  patchbay server approve "
        + Words.quote(server.name())
        + " --workspace "
        + Words.quote(workspace);
  }

  private static String brief(String report) {
    return Texts.shorten(report, LONGEST_REPORT);
  }

  private static Notice alert(
      String workspace, String topic, Severity severity, String title, String message) {
    return new Notice(workspace, topic, "patchbay", severity, title, message);
  }

  boolean isAlert() {
    return topic != null;
  }

  /** Whether a repeat adds to the message, so that a harmless diff cannot hide an unread one. */
  boolean accumulates() {
    return topic != null && topic.startsWith(TOOLS);
  }

  /** The message of this repeat, folded into the one before. */
  String messageAfter(Notice earlier) {
    if (!accumulates()) {
      return message;
    }
    return earlier.message.endsWith(message)
        ? earlier.message
        : Texts.shorten(earlier.message + "\n\n" + message, 2 * LONGEST_DIFFS);
  }
}
