package dev.patchbay.gateway;

import dev.patchbay.config.Limits;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a call in if its caller is within the limits, and knows when the last one has left. */
final class Limiter {
  private static final class Allowance {
    final RateLimit rate = new RateLimit("callsPerMinute");
    int inFlight;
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
      allowance.rate.count(now.callsPerMinute(), share);
    }
    inFlight++;
    allowance.inFlight++;
    return Futures.attempt(call).andThen((response, failure) -> leave(allowance));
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
