package dev.patchbay.telemetry;

import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Method;
import dev.patchbay.upstream.Health;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;

/**
 * The figures of one moment. Totals are the whole node's, but only the servers of the client's own
 * workspace are named, and none to a key that is held to some tools.
 */
final class Scrape {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private static final Map<Kind, String> METHODS =
      Map.of(
          Kind.TOOL,
          Method.CALL_TOOL,
          Kind.PROMPT,
          Method.GET_PROMPT,
          Kind.RESOURCE,
          Method.READ_RESOURCE);

  /** What is shown of a set of calls. */
  private record Family(CounterSnapshot.Builder calls, HistogramSnapshot.Builder durations) {
    static Family of(String prefix, String help) {
      return new Family(
          CounterSnapshot.builder().name(prefix + "_calls").help(help + ", by outcome."),
          HistogramSnapshot.builder()
              .name(prefix + "_call_duration_seconds")
              .help(help + ", by duration."));
    }

    void add(Labels labels, Timings timings) {
      for (Outcome outcome : Outcome.values()) {
        calls.dataPoint(
            CounterDataPointSnapshot.builder()
                .labels(labels.add("outcome", lowerCase(outcome)))
                .value((double) timings.calls(outcome))
                .build());
      }
      double[] bounds =
          DoubleStream.concat(
                  Timings.BOUNDS_MICROS.stream().mapToDouble(micros -> micros / 1e6),
                  DoubleStream.of(Double.POSITIVE_INFINITY))
              .toArray();
      durations.dataPoint(
          HistogramDataPointSnapshot.builder()
              .labels(labels)
              .classicHistogramBuckets(ClassicHistogramBuckets.of(bounds, timings.counts))
              .sum(timings.totalMicros / 1e6)
              .build());
    }
  }

  /** Holds the JVM's own figures, from the first scrape on. */
  private static final class Jvm {
    static final PrometheusRegistry REGISTRY = new PrometheusRegistry();

    static {
      JvmMetrics.builder().register(REGISTRY);
    }
  }

  private final Family node = Family.of("patchbay", "Calls to this node");
  private final Family servers = Family.of("patchbay_server", "Calls to each server");
  private final GaugeSnapshot.Builder states =
      GaugeSnapshot.builder()
          .name("patchbay_server_state")
          .help("1 for the state that the server is in.");
  private final GaugeSnapshot.Builder inFlight =
      GaugeSnapshot.builder()
          .name("patchbay_calls_in_flight")
          .help("Requests that await an answer.");

  /** Call on the event loop. */
  Scrape(Gateway gateway, Meters meters, Identity client) {
    METHODS.forEach((kind, method) -> node.add(Labels.of("method", method), meters.of(kind)));
    inFlight.dataPoint(gauge(Labels.EMPTY, gateway.callsInFlight()));
    String workspace =
        Objects.requireNonNullElse(client.workspace(), gateway.config().activeWorkspace());
    for (ServerStatus server :
        client.isRestricted() ? List.<ServerStatus>of() : gateway.status(client)) {
      Labels labels = Labels.of("workspace", workspace, "server", server.config().name());
      servers.add(labels, meters.of(workspace, server.config().name()));
      for (Health.State state : Health.State.values()) {
        states.dataPoint(
            gauge(labels.add("state", lowerCase(state)), state == server.health().state() ? 1 : 0));
      }
    }
  }

  private static GaugeDataPointSnapshot gauge(Labels labels, int value) {
    return GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Blocks. */
  String toText() throws IOException {
    List<MetricSnapshot> all =
        new ArrayList<>(
            List.of(
                node.calls.build(),
                node.durations.build(),
                servers.calls.build(),
                servers.durations.build(),
                states.build(),
                inFlight.build()));
    Jvm.REGISTRY.scrape().forEach(all::add);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(all));
    return text.toString(StandardCharsets.UTF_8);
  }
}
