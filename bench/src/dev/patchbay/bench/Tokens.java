package dev.patchbay.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Compares calls with a JWT and with a key, in alternating rounds on one process. */
final class Tokens implements Mode {
  private static final double TARGET = 1.1;

  private final Duration warmUp;
  private final Duration length;
  private final int rounds;
  private final Table table =
      new Table(
          "A call with a JWT against one with a key",
          List.of("workload", "client", "figure", "key", "JWT", "cost", "target", "verdict"));

  /** A client with one of the two, and its rounds. */
  private record Bearer(
      Gateway gateway, Client client, String prefix, List<Map<Metric, Double>> samples) {
    Map<Metric, Double> load(Workload workload, Duration length) throws IOException {
      return gateway.measure(
          () -> {
            Round round = Round.of(length, workload.kind, prefix);
            client.run(round, workload.inFlight);
            return round;
          });
    }
  }

  Tokens(Options options) {
    warmUp = options.seconds("--warmup", 5);
    length = options.seconds("--seconds", 1);
    rounds = options.count("--rounds", 11);
  }

  @Override
  public void run() throws IOException {
    String machine = Machine.describe(EnumSet.of(Contender.PATCHBAY));
    try (Issuer issuer = new Issuer();
        Mock server = Mock.open("mock", Side.STDIO_LEGACY, Fixtures.TOOL_COUNT);
        Gateway gateway = Patchbay.serve(List.of(server), "", issuer.settings())) {
      System.err.println(
          "a token of " + issuer.token.length() + " bytes; pid " + gateway.process().pid());
      for (Era era : Era.values()) {
        gateway.explainingFailure(
            () -> compare(gateway, Patchbay.prefix(server), era, issuer.token));
      }
    }
    System.out.println(table + machine);
  }

  private Table compare(Gateway gateway, String prefix, Era era, String token) throws IOException {
    try (Client withKey = new HttpClient(gateway.port(), List.of(era), false);
        Client withToken = new HttpClient(gateway.port(), List.of(era), false, token)) {
      Bearer key = new Bearer(gateway, withKey, prefix, new ArrayList<>());
      Bearer jwt = new Bearer(gateway, withToken, prefix, new ArrayList<>());
      jwt.load(Workload.SMALL_STDIO, warmUp);
      key.load(Workload.SMALL_STDIO, warmUp);
      alternate(Workload.SMALL_STDIO, key, jwt);
      report(Workload.SMALL_STDIO, era, Metric.CALLS, key, jwt);
      report(Workload.SMALL_STDIO, era, Metric.CPU, key, jwt);
      alternate(Workload.SINGLE, key, jwt);
      report(Workload.SINGLE, era, Metric.P50, key, jwt);
    }
    return table;
  }

  /** Each goes first in every other pair. */
  private void alternate(Workload workload, Bearer key, Bearer jwt) throws IOException {
    key.samples.clear();
    jwt.samples.clear();
    for (int i = 0; i < rounds; i++) {
      for (Bearer bearer : i % 2 == 0 ? List.of(key, jwt) : List.of(jwt, key)) {
        bearer.samples.add(bearer.load(workload, length));
      }
    }
  }

  /** The cost is the median over the pairs, since a machine's speed drifts. */
  private void report(Workload workload, Era era, Metric metric, Bearer key, Bearer jwt) {
    double ratio =
        Result.median(
            IntStream.range(0, rounds)
                .mapToObj(i -> jwt.samples.get(i).get(metric) / key.samples.get(i).get(metric))
                .toList());
    double cost = metric.moreIsBetter() ? 1 / ratio : ratio;
    table.row(
        List.of(
            workload.title,
            Options.spelling(era),
            metric.title,
            metric.format(Result.medians(key.samples).get(metric)),
            metric.format(Result.medians(jwt.samples).get(metric)),
            String.format(Locale.ROOT, "%.2fx", cost),
            "at most " + TARGET + "x",
            Report.verdict(cost <= TARGET)));
  }
}
