package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.endpoint.Site;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Monitor;
import dev.patchbay.gateway.Observers;
import dev.patchbay.telemetry.Meters;
import dev.patchbay.telemetry.MetricsSite;
import dev.patchbay.telemetry.Readiness;
import dev.patchbay.telemetry.Traces;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a gateway tells the outside about itself. */
record Telemetry(Meters meters, Readiness readiness, @Nullable Traces traces)
    implements AutoCloseable {
  /** Tracing is on, and its library loads, only where the environment names a collector. */
  static Telemetry of(
      Map<String, String> environment,
      Supplier<Config> config,
      Supplier<Optional<String>> trouble) {
    boolean traced =
        Stream.of("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
                .anyMatch(name -> !environment.getOrDefault(name, "").isBlank())
            && !Boolean.parseBoolean(environment.get("OTEL_SDK_DISABLED"));
    return new Telemetry(new Meters(config), new Readiness(trouble), traced ? new Traces() : null);
  }

  Observers beside(List<Monitor> others) {
    return new Observers(
        Stream.concat(others.stream(), Stream.of(meters)).toList(),
        traces == null ? null : traces.tracer());
  }

  List<Site> sites(Gateway gateway) {
    return List.of(readiness, new MetricsSite(gateway, meters));
  }

  @Override
  public void close() {
    if (traces != null) {
      traces.close();
    }
  }
}
