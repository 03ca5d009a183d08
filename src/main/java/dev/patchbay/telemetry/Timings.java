package dev.patchbay.telemetry;

import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.CallRecord.Outcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** How many calls took how long, in Prometheus's buckets. */
final class Timings {
  /** Each bucket's upper bound. One more takes the rest. */
  static final List<Long> BOUNDS_MICROS =
      List.of(
          100L,
          1_000L,
          5_000L,
          10_000L,
          50_000L,
          100_000L,
          500_000L,
          1_000_000L,
          5_000_000L,
          10_000_000L,
          60_000_000L,
          300_000_000L);

  final long[] counts = new long[BOUNDS_MICROS.size() + 1];
  private final Map<Outcome, long[]> outcomes = new EnumMap<>(Outcome.class);
  long totalMicros;

  void add(CallRecord call) {
    int bucket = 0;
    while (bucket < BOUNDS_MICROS.size() && call.micros() > BOUNDS_MICROS.get(bucket)) {
      bucket++;
    }
    counts[bucket]++;
    totalMicros += call.micros();
    outcomes.computeIfAbsent(call.outcome(), first -> new long[1])[0]++;
  }

  long calls(Outcome outcome) {
    long[] count = outcomes.get(outcome);
    return count == null ? 0 : count[0];
  }
}
