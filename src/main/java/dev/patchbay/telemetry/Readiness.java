package dev.patchbay.telemetry;

import dev.patchbay.endpoint.Reception;
import dev.patchbay.endpoint.Site;
import dev.patchbay.protocol.Fields;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Serves {@code /ready}, which tells a load balancer whether to send clients here. */
public final class Readiness implements Site {
  private static final Duration PROBE_MEMORY = Duration.ofMinutes(2);

  private final Supplier<Optional<String>> trouble;
  private volatile long probedUntil = System.nanoTime();
  private volatile boolean stopping;

  /** The trouble is whatever keeps this node from serving, and is asked for on the event loop. */
  public Readiness(Supplier<Optional<String>> trouble) {
    this.trouble = trouble;
  }

  @Override
  public boolean serves(String path) {
    return path.equals("/ready");
  }

  @Override
  public void handle(HttpServerRequest request, Reception reception) {
    probedUntil = System.nanoTime() + PROBE_MEMORY.toNanos();
    Optional<String> problem = stopping ? Optional.of("stopping") : trouble.get();
    request
        .response()
        .setStatusCode(problem.isEmpty() ? 200 : 503)
        .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
        .end(Fields.of("status", problem.orElse("ready")).toString());
  }

  /**
   * Starts to fail, and succeeds once a balancer has had the time to notice. Where none has asked
   * lately, there is nobody to wait for.
   */
  public Future<Void> withdraw(Vertx vertx, Duration notice) {
    stopping = true;
    return System.nanoTime() - probedUntil < 0
        ? vertx.timer(Math.max(1, notice.toMillis()))
        : Future.succeededFuture();
  }
}
