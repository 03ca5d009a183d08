package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.notification.Delivery;
import dev.patchbay.notification.Notification;
import dev.patchbay.notification.Notification.State;
import dev.patchbay.notification.Notifications;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "notifications",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "List a workspace's notifications, newest first, and deal with them.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay notifications --unread",
      "  patchbay notifications show 1a2b3c4d",
      "  patchbay notifications done --all"
    })
final class NotificationsCommand extends HomeCommand {
  @Option(names = "--unread", description = "Only those that have not been read.")
  private boolean unread;

  @Option(names = "--json", description = "Print a JSON array, with the messages.")
  private boolean json;

  private NotificationsCommand(Sources sources) {
    super(sources);
  }

  static CommandLine of(Sources sources) {
    return new CommandLine(new NotificationsCommand(sources))
        .addSubcommand(new Show(sources))
        .addSubcommand("read", marking(sources, State.READ, "as read"))
        .addSubcommand("unread", marking(sources, State.UNREAD, "as unread"))
        .addSubcommand("done", marking(sources, State.ACKNOWLEDGED, "as acknowledged"))
        .addSubcommand(
            "delete",
            new Change(sources, "Deleted", Notifications::delete).as("Delete notifications."));
  }

  private static CommandLine marking(Sources sources, State state, String how) {
    return new Change(sources, "Marked " + how, (all, chosen) -> all.mark(chosen, state))
        .as("Mark notifications " + how + ".");
  }

  @Override
  void run(Home home) {
    List<Fields> rows =
        open(sources, home).list(unread, Long.MAX_VALUE).stream()
            .map(each -> json ? each.facts() : row(each))
            .toList();
    new Table("id", "time", "state", "severity", "count", "email", "title")
        .print(
            rows,
            json,
            unread ? "There are no unread notifications." : "There are no notifications.",
            sources.terminal);
  }

  private static Fields row(Notification notification) {
    Fields facts = notification.facts();
    return facts
        .with("id", notification.id().substring(0, Notification.SHORT_ID))
        .with("time", String.valueOf(facts.text("updated_at")));
  }

  private static Notifications open(Sources sources, Home home) {
    return new Notifications(home.store(), sources.existingWorkspace(home), Identity.OPERATOR);
  }

  private static Notification find(Notifications all, String id) {
    return all.find(id)
        .orElseThrow(
            () ->
                new ConfigException(
                    "The workspace '%s' has no notification '%s'. See 'patchbay notifications'."
                        .formatted(all.workspace(), id)));
  }

  @Command(
      name = "show",
      abbreviateSynopsis = true,
      description = "Print one in full, with how its emails fared, and mark it as read.")
  private static final class Show extends HomeCommand {
    @Parameters(paramLabel = "ID", description = "As the list shows it.")
    private String id = "";

    @Option(names = "--json", description = "Print a JSON object.")
    private boolean json;

    Show(Sources sources) {
      super(sources);
    }

    @Override
    void run(Home home) {
      Notifications all = open(sources, home);
      Notification notification = find(all, id);
      List<Fields> emails = all.deliveries(notification).stream().map(Delivery::facts).toList();
      PrintWriter out = sources.terminal.writer();
      if (json) {
        out.println(notification.facts().with("emails", Json.array(emails)));
      } else {
        new Table("id", "time", "state", "severity", "count", "sender", "title")
            .print(List.of(row(notification)), false, "", sources.terminal);
        out.println();
        notification.notice().message().lines().map(Terminal::printable).forEach(out::println);
        if (!emails.isEmpty()) {
          out.println();
          new Table("to", "state", "attempts", "problem")
              .print(emails, false, "", sources.terminal);
        }
      }
      all.mark(List.of(notification), State.READ);
    }
  }

  @Command(abbreviateSynopsis = true)
  private static final class Change extends HomeCommand {
    @Parameters(paramLabel = "ID", description = "As the list shows it.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--all", description = "All of the workspace's.")
    private boolean everything;

    private final String outcome;
    private final BiConsumer<Notifications, List<Notification>> action;

    Change(Sources sources, String outcome, BiConsumer<Notifications, List<Notification>> action) {
      super(sources);
      this.outcome = outcome;
      this.action = action;
    }

    CommandLine as(String description) {
      CommandLine command = new CommandLine(this);
      command.getCommandSpec().usageMessage().description(description);
      return command;
    }

    @Override
    void run(Home home) {
      if (everything != ids.isEmpty()) {
        throw new ConfigException("Give the notifications' IDs, or else --all.");
      }
      Notifications all = open(sources, home);
      List<Notification> chosen =
          everything
              ? all.list(false, Long.MAX_VALUE)
              : ids.stream().map(id -> find(all, id)).distinct().toList();
      if (!chosen.isEmpty()) {
        action.accept(all, chosen);
      }
      say(outcome + ": " + chosen.size() + ".");
    }
  }
}
