package dev.patchbay.cli;

import dev.patchbay.activity.ActivityRows;
import dev.patchbay.activity.Period;
import dev.patchbay.activity.Trending;
import dev.patchbay.activity.Usage;
import dev.patchbay.activity.Usage.Scope;
import dev.patchbay.config.ConfigException;
import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.protocol.Fields;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The commands that add up a period's calls. */
abstract class ActivityFigures extends ActivityQuery {
  private enum Rows {
    SERVER,
    TOOL,
    PROMPT,
    RESOURCE
  }

  @Option(names = "--period", paramLabel = "SPAN", description = "24h, 7d (the default) or 30d.")
  private String period = "7d";

  @Option(
      names = "--by",
      paramLabel = "WHAT",
      description = "A row for each server (the default), tool, prompt or resource.")
  private Rows by = Rows.SERVER;

  @Spec private @Nullable CommandSpec spec;

  private final Table table;

  private ActivityFigures(Sources sources, Table table) {
    super(sources);
    this.table = table;
  }

  abstract Stream<Fields> rows(Home home, Scope scope);

  @Override
  final void run(Home home) {
    refuseOptionsOfTheList(Objects.requireNonNull(spec));
    Kind kind = by == Rows.SERVER ? null : Kind.valueOf(by.name());
    Scope scope = new Scope(sources.existingWorkspace(home), Period.named(period), server, kind);
    table.print(
        rows(home, scope).limit(limit()).toList(),
        json,
        "There are no such calls in the last " + period + ".",
        sources.terminal);
  }

  private static void refuseOptionsOfTheList(CommandSpec own) {
    for (OptionSpec option : own.parent().commandLine().getParseResult().matchedOptions()) {
      if (!option.inherited()) {
        throw new ConfigException(
            option.longestName() + " is before '" + own.name() + "'. Write options after it.");
      }
    }
  }

  @Command(
      name = "stats",
      abbreviateSynopsis = true,
      description = "Show usage, error rate and latency, the most called first.")
  static final class Stats extends ActivityFigures {
    Stats(Sources sources) {
      super(
          sources,
          new Table(
              "server item calls failures errorRate meanMs p50Ms p95Ms p99Ms maxMs"
                  .split(" ", -1)));
    }

    @Override
    Stream<Fields> rows(Home home, Scope scope) {
      return timed(() -> new Usage(home.store()).of(scope)).stream().map(ActivityRows::of);
    }
  }

  @Command(
      name = "trending",
      abbreviateSynopsis = true,
      description = "Rank by installs, calls and recent use.")
  static final class Trends extends ActivityFigures {
    Trends(Sources sources) {
      super(sources, new Table("server", "item", "score", "calls", "installs", "last"));
    }

    @Override
    Stream<Fields> rows(Home home, Scope scope) {
      return timed(() -> new Trending(home.store()).of(scope)).stream().map(ActivityRows::of);
    }
  }
}
