package dev.patchbay.telemetry;

import dev.patchbay.config.ConfigException;
import dev.patchbay.gateway.Tracer;
import dev.patchbay.protocol.Profile;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigurationException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** OpenTelemetry's SDK, as the standard {@code OTEL_} variables set it up. */
public final class Traces implements AutoCloseable {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "otel.service.name", "patchbay",
          "otel.exporter.otlp.protocol", "http/protobuf");

  /** Metrics are Prometheus's, and logs go to stderr. */
  private static final Map<String, String> ONLY_TRACES =
      Map.of("otel.metrics.exporter", "none", "otel.logs.exporter", "none");

  private static final long FLUSH_SECONDS = 3;

  private final OpenTelemetrySdk sdk;

  public Traces() {
    try {
      this.sdk =
          AutoConfiguredOpenTelemetrySdk.builder()
              .addPropertiesSupplier(() -> DEFAULTS)
              .addPropertiesCustomizer(
                  given -> {
                    if (!"http/protobuf"
                        .equals(
                            given.getString(
                                "otel.exporter.otlp.traces.protocol",
                                Objects.toString(
                                    given.getString("otel.exporter.otlp.protocol"))))) {
                      throw new ConfigurationException(
                          "traces are sent only as http/protobuf, usually to port 4318");
                    }
                    return ONLY_TRACES;
                  })
              .disableShutdownHook()
              .build()
              .getOpenTelemetrySdk();
    } catch (ConfigurationException e) {
      throw new ConfigException("The OTEL_ variables cannot be used: " + e.getMessage() + ".");
    }
  }

  public Tracer tracer() {
    return new Spans(
        sdk.getTracer("dev.patchbay", Profile.PATCHBAY_VERSION),
        sdk.getPropagators().getTextMapPropagator());
  }

  /** Sends the last spans, unless the collector is slow. */
  @Override
  public void close() {
    sdk.shutdown().join(FLUSH_SECONDS, TimeUnit.SECONDS);
  }
}
