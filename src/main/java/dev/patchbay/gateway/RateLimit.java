package dev.patchbay.gateway;

import dev.patchbay.protocol.RpcException;
import io.github.bucket4j.Bandwidth;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.BucketConfiguration;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TokensInheritanceStrategy;
import io.github.bucket4j.local.SynchronizationStrategy;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one caller has left of a limit on calls a minute. For one thread. */
public final class RateLimit {
  private final String setting;
  private @Nullable Bucket bucket;
  private int lastLimit;
  private int lastShare;

  /** The setting is the limit's name under {@code limits}. */
  public RateLimit(String setting) {
    this.setting = setting;
  }

  /** Counts a call against this node's share of the limit, or refuses it. */
  public void count(int perMinute, int share) {
    ConsumptionProbe probe = bucketFor(perMinute, share).tryConsumeAndReturnRemaining(1);
    if (!probe.isConsumed()) {
      long seconds = TimeUnit.NANOSECONDS.toSeconds(probe.getNanosToWaitForRefill()) + 1;
      String part = share < perMinute ? ", of which this node allows " + share + "," : "";
      throw RpcException.limitReached(
          429,
          seconds,
          "The limit of "
              + perMinute
              + " calls a minute (limits."
              + setting
              + ")"
              + part
              + " is reached. Try again in "
              + seconds
              + " s.");
    }
  }

  /** A new limit starts afresh. A node that comes or goes does not give back what was used. */
  private Bucket bucketFor(int perMinute, int share) {
    if (bucket == null || perMinute != lastLimit) {
      bucket =
          Bucket.builder()
              .addLimit(eachMinute(share))
              .withSynchronizationStrategy(SynchronizationStrategy.NONE)
              .build();
    } else if (share != lastShare) {
      bucket.replaceConfiguration(
          BucketConfiguration.builder().addLimit(eachMinute(share)).build(),
          TokensInheritanceStrategy.PROPORTIONALLY);
    }
    lastLimit = perMinute;
    lastShare = share;
    return bucket;
  }

  private static Bandwidth eachMinute(int calls) {
    return Bandwidth.builder().capacity(calls).refillGreedy(calls, Duration.ofMinutes(1)).build();
  }
}
