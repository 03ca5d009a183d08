package dev.patchbay.bench;

import java.io.IOException;
import java.util.EnumSet;

/** Measures what depends on the store: a launch from its catalogue, and queries of its calls. */
final class Stored implements Mode {
  private final StoredLaunch launch;
  private final ActivityQueries queries;

  Stored(Options options) {
    int rounds = options.count("--rounds", 5);
    launch = new StoredLaunch(options.count("--servers", 20), rounds);
    queries = new ActivityQueries(options.count("--calls", 10_000_000), rounds);
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    System.out.print(launch.measure());
    System.out.println(queries.measure() + machine);
  }
}
