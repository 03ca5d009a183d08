package dev.patchbay.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Clients of both eras come in waves, each with new connections and sessions, while {@link Faults}
 * disturbs the servers. Every call must get its own answer, and nothing may be left behind.
 */
final class Soak implements Mode {
  private static final String FIXED_HEAP = "-Xmx256m";
  private static final Duration WAVE = Duration.ofSeconds(10);
  private static final Duration BETWEEN_FAULTS = Duration.ofMillis(1500);
  private static final List<Era> ERAS = List.of(Era.values());
  private static final int FEW_TOOLS = 20;

  /** Long enough for back-offs to end, and for idle threads and pooled connections to expire. */
  private static final Duration SETTLING = Duration.ofMinutes(2);

  /** The JVM starts and stops compiler threads, and opens files, as it sees fit. */
  private static final int SLACK = 3;

  private static final double HEAP_SLACK_MEGABYTES = 2;

  private final Duration length;
  private final int clients;
  private final Random random = new Random(1);
  private final List<Mock> servers = new ArrayList<>();
  private Gateway gateway;
  private Faults faults;
  private Footprint latest;
  private long answers;
  private long errors;

  Soak(Options options) {
    length = options.seconds("--seconds", 300);
    clients = options.count("--clients", 200);
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    Mock steady = Mock.open("steady", Side.STDIO_LEGACY, Fixtures.TOOL_COUNT);
    Mock legacy = Mock.open("killed-legacy", Side.STDIO_LEGACY, FEW_TOOLS);
    Mock modern = Mock.open("killed-modern", Side.STDIO_MODERN, FEW_TOOLS);
    Mock visitor = Mock.open("visitor", Side.STDIO_LEGACY, FEW_TOOLS);
    try (Mock remote = Mock.open("remote", Side.HTTP_MODERN, FEW_TOOLS)) {
      servers.addAll(List.of(steady, legacy, modern, visitor, remote));
      try (Gateway started = Patchbay.serve(servers, FIXED_HEAP)) {
        gateway = started;
        faults = new Faults(gateway, servers, List.of(legacy, modern), visitor);
        System.out.println(gateway.explainingFailure(this::soak) + machine);
      }
    }
  }

  private String soak() throws IOException {
    awaitEveryServer();
    Footprint cold = Footprint.of(gateway);
    // The first wave loads classes and fills caches, which is growth but no leak.
    wave(length.compareTo(WAVE) < 0 ? length : WAVE);
    recover();
    Footprint warm = Footprint.of(gateway);
    long waves = Math.max(1, length.dividedBy(WAVE));
    for (int i = 0; i < waves; i++) {
      wave(length.dividedBy(waves));
    }
    recover();
    boolean returned = Wait.until(SETTLING, Duration.ofSeconds(3), () -> isBackTo(cold, warm));

    Table table = Footprint.table("Soak");
    table.row(cold.row("before any load"));
    table.row(warm.row("after a wave to warm up"));
    table.row(latest.row("at the end"));
    if (!returned) {
      throw new Failure("memory, threads or descriptors did not return\n" + table);
    }
    if (faults.kills() == 0 || errors == 0) {
      throw new Failure("no fault reached a call, so the soak shows nothing; make it longer");
    }
    return table + summary() + "\n\n";
  }

  /** Descriptors are held to the cold count, since a wave leaves pooled ones that hide a leak. */
  private boolean isBackTo(Footprint cold, Footprint warm) throws IOException {
    latest = Footprint.of(gateway);
    return latest.heapMegabytes() <= warm.heapMegabytes() + HEAP_SLACK_MEGABYTES
        && latest.threads() <= warm.threads() + SLACK
        && latest.descriptors() <= cold.descriptors() + SLACK;
  }

  private void wave(Duration duration) throws IOException {
    try (HttpClient client = new HttpClient(gateway.port(), ERAS, false)) {
      client.connect(clients);
      Round round = new Round(duration, this::randomCall, faults::excuse);
      CompletableFuture<Void> disturbance = disturbFor(duration);
      client.run(round, clients);
      disturbance.join();
      client.endSessions();
      answers += round.answers();
      errors += round.excusedErrors();
    }
    System.err.println(summary());
  }

  private CompletableFuture<Void> disturbFor(Duration duration) {
    CompletableFuture<Void> chain = CompletableFuture.completedFuture(null);
    for (long i = duration.dividedBy(BETWEEN_FAULTS); i > 0; i--) {
      chain =
          chain.thenRunAsync(
              this::injectFault,
              CompletableFuture.delayedExecutor(BETWEEN_FAULTS.toMillis(), TimeUnit.MILLISECONDS));
    }
    return chain;
  }

  private void injectFault() {
    try {
      faults.injectNext();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Small calls, with a list and a large result in every thousand. */
  private Call randomCall(long id) {
    String prefix = Patchbay.prefix(servers.get(random.nextInt(servers.size())));
    return switch (random.nextInt(1000)) {
      case 0 -> new Call(id, Call.Kind.LIST, Patchbay.prefix(servers.get(0)));
      case 1 -> new Call(id, Call.Kind.LARGE, prefix);
      default -> new Call(id, Call.Kind.ECHO, prefix);
    };
  }

  private void recover() throws IOException {
    faults.restore();
    awaitEveryServer();
  }

  private void awaitEveryServer() throws IOException {
    for (Mock server : servers) {
      if (!Wait.until(SETTLING, Duration.ofMillis(250), () -> isAnswering(server))) {
        throw new Failure(server.name() + " did not come back in " + SETTLING.toSeconds() + " s");
      }
    }
  }

  private boolean isAnswering(Mock server) throws IOException {
    String prefix = Patchbay.prefix(server);
    Round round =
        new Round(Duration.ZERO, id -> new Call(id, Call.Kind.ECHO, prefix), faults::excuse);
    try (Client client = gateway.connect(Era.MODERN, 1, false)) {
      client.run(round, 1);
    }
    return round.excusedErrors() == 0;
  }

  private String summary() {
    return String.format(
        Locale.ROOT,
        "%d clients made %,d calls through %d kills and %d config edits. Each got its own answer,"
            + " %,d of them an error that named a killed or removed server.",
        clients,
        answers,
        faults.kills(),
        faults.edits(),
        errors);
  }
}
