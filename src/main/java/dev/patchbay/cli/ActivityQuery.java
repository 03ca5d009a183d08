package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** What the activity commands have in common. */
abstract class ActivityQuery extends HomeCommand {
  private static final int MAX_ROWS = 100_000;

  @Option(names = "--json", description = "Print a JSON array.")
  boolean json;

  @Option(names = "--server", paramLabel = "NAME", description = "Only this server.")
  @Nullable String server;

  @Option(names = "--limit", paramLabel = "N", description = "At most so many rows. Default: 100.")
  private int limit = 100;

  ActivityQuery(Sources sources) {
    super(sources);
  }

  int limit() {
    if (limit < 1 || limit > MAX_ROWS) {
      throw new ConfigException("--limit is " + limit + ". Use 1 to " + MAX_ROWS + ".");
    }
    return limit;
  }

  static <T> T timed(Supplier<T> query) {
    long start = System.nanoTime();
    T answer = query.get();
    long micros = (System.nanoTime() - start) / 1000;
    LoggerFactory.getLogger(ActivityQuery.class).debug("The query took {} microseconds", micros);
    return answer;
  }
}
