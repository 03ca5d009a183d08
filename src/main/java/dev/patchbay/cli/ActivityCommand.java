package dev.patchbay.cli;

import dev.patchbay.activity.ActivityRows;
import dev.patchbay.activity.Calls;
import dev.patchbay.activity.Calls.Page;
import dev.patchbay.activity.Entry;
import dev.patchbay.activity.Filter;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.protocol.Fields;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "activity",
    abbreviateSynopsis = true,
    description = "List the latest tool calls, prompts and resource reads, oldest first.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  patchbay activity --server files --outcome error --since 2h",
      "  patchbay activity --follow --json",
      "  patchbay activity stats --by tool --period 24h",
      "  patchbay activity trending --period 30d"
    })
final class ActivityCommand extends ActivityQuery {
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Table TABLE =
      new Table(
          "time",
          "user",
          "server",
          "item",
          "outcome",
          "durationMs",
          "unlisted",
          "request",
          "response");

  @Option(
      names = {"-f", "--follow"},
      description = "Go on printing calls as they end. With --json, one object a line.")
  private boolean follow;

  @Option(
      names = "--item",
      paramLabel = "NAME",
      description = "Only this tool, prompt or URI, as its server names it.")
  private @Nullable String item;

  @Option(names = "--user", paramLabel = "NAME", description = "Only this user, or key id.")
  private @Nullable String user;

  @Option(
      names = "--outcome",
      paramLabel = "WORD",
      description = "Only ok, tool_error, error, refused, cancelled or input_required.")
  private @Nullable Outcome outcome;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "Only from this time on, such as 90m, 7d or 2030-12-31.")
  private @Nullable String since;

  @Option(
      names = "--payloads",
      description = "Show requests and responses, where they were kept. They may hold secrets.")
  private boolean payloads;

  private ActivityCommand(Sources sources) {
    super(sources);
  }

  static CommandLine of(Sources sources) {
    return new CommandLine(new ActivityCommand(sources))
        .addSubcommand(new ActivityFigures.Stats(sources))
        .addSubcommand(new ActivityFigures.Trends(sources));
  }

  @Override
  void run(Home home) {
    Instant from = since == null ? Instant.EPOCH : Times.past("--since", since);
    Filter filter = new Filter(sources.existingWorkspace(home), server, item, user, outcome, from);
    Calls calls = new Calls(home.store(), home.vault());
    Page latest = timed(() -> calls.latest(filter, limit()));
    if (follow) {
      follow(calls, filter, latest);
    } else {
      TABLE.print(rows(calls, latest), json, "There are no such calls.", sources.terminal);
    }
  }

  /** Ends when the output's reader has gone. */
  private void follow(Calls calls, Filter filter, Page first) {
    PrintWriter out = sources.terminal.writer();
    Page page = first;
    do {
      rows(calls, page).forEach(row -> out.append(line(row)).append(System.lineSeparator()));
      out.flush();
      long position = page.next();
      page = calls.after(filter, position);
      if (page.next() == position) {
        LockSupport.parkNanos(POLL.toNanos());
      }
    } while (!out.checkError());
  }

  private List<Fields> rows(Calls calls, Page page) {
    return page.entries().stream()
        .map(
            entry ->
                payloads && entry instanceof Entry.Call call
                    ? ActivityRows.of(entry).withDefaults(calls.payloadsOf(call))
                    : ActivityRows.of(entry))
        .toList();
  }

  /** Columns cannot be aligned to rows that are yet to come, so values are named instead. */
  private String line(Fields row) {
    return json
        ? row.toString()
        : TABLE.columns().stream()
            .filter(row::has)
            .map(column -> Terminal.printable(column + "=" + row.get(column)))
            .collect(Collectors.joining(" "));
  }
}
