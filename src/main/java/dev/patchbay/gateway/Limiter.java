package dev.patchbay.gateway;

import dev.patchbay.config.Limits;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TokensInheritanceStrategy;
import io.github.bucket4j.local.SynchronizationStrategy;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a call in if its caller is within the limits, and knows when the last one has left. */
final class Limiter {
  private static final class Allowance {
    int inFlight;
    int callsPerMinute;
    int share;
    @Nullable Bucket bucket;
  }

  private final Supplier<Limits> limits;
  private final PerClient<Allowance> allowances = new PerClient<>(Allowance::new);
  private int inFlight;
  private @Nullable Promise<Void> drained;

  Limiter(Supplier<Limits> limits) {
    this.limits = limits;
  }

  Future<Message> run(Message request, Caller caller, Supplier<Future<Message>> call) {
    Limits now = limits.get();
    // A key has one allowance, however many sessions it opens.
    Allowance allowance =
        caller.identity().isAuthenticated()
            ? allowances.of(caller.identity())
            : allowances.of(caller);
    if (drained != null) {
      throw RpcException.limitReached(503, 1, "Patchbay is shutting down; the call did not run.");
    }
    if (allowance.inFlight >= now.maxCallsInFlight()) {
      throw RpcException.limitReached(
          429,
          1,
          "The limit of "
              + now.maxCallsInFlight()
              + " calls in flight (limits.maxCallsInFlight) is reached.");
    }
    int share = caller.placement().shareOf(now.callsPerMinute());
    if (share > 0 && ListKind.requestedBy(request) == null) {
      count(allowance, now.callsPerMinute(), share);
    }
    inFlight++;
    allowance.inFlight++;
    return Futures.attempt(call).andThen((response, failure) -> leave(allowance));
  }

  private static void count(Allowance allowance, int callsPerMinute, int share) {
    if (allowance.bucket == null || allowance.callsPerMinute != callsPerMinute) {
      allowance.bucket =
          Bucket.builder()
              .addLimit(perMinute(share))
              .withSynchronizationStrategy(SynchronizationStrategy.NONE)
              .build();
    } else if (allowance.share != share) {
      allowance.bucket.replaceConfiguration(
          BucketConfiguration.builder().addLimit(perMinute(share)).build(),
          TokensInheritanceStrategy.PROPORTIONALLY);
    }
    allowance.callsPerMinute = callsPerMinute;
    allowance.share = share;
    ConsumptionProbe probe = allowance.bucket.tryConsumeAndReturnRemaining(1);
    if (!probe.isConsumed()) {
      long seconds = TimeUnit.NANOSECONDS.toSeconds(probe.getNanosToWaitForRefill()) + 1;
      throw RpcException.limitReached(
          429,
          seconds,
          "The limit of "
              + callsPerMinute
              + " calls a minute (limits.callsPerMinute)"
              + (share < callsPerMinute ? ", of which this node allows " + share + "," : "")
              + " is reached. Try again in "
              + seconds
              + " s.");
    }
  }

  private static Bandwidth perMinute(int calls) {
    return Bandwidth.builder().capacity(calls).refillGreedy(calls, Duration.ofMinutes(1)).build();
  }

  private void leave(Allowance allowance) {
    allowance.inFlight--;
    if (--inFlight == 0 && drained != null) {
      drained.tryComplete();
    }
  }

  int inFlight() {
    return inFlight;
  }

  /** Refuses new calls, and succeeds when none is in flight. */
  Future<Void> drain() {
    drained = drained == null ? Promise.promise() : drained;
    return inFlight == 0 ? Future.succeededFuture() : drained.future();
  }
}
