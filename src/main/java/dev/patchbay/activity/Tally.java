package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Outcome;
import java.nio.ByteBuffer;
import java.util.List;

/** Figures of any number of calls, in a fixed amount of memory. */
public final class Tally {
  /** Each doubling of a duration is split in four, up to 2^36 microseconds, which is 19 hours. */
  private static final int BUCKETS = 4 * 35;

  private final long[] durations = new long[BUCKETS];
  private long calls;
  private long failures;
  private long unlisted;
  private long totalMicros;
  private long maxMicros;
  private long requestBytes;
  private long responseBytes;
  private long lastAt;

  void add(Measure call, Outcome outcome) {
    calls++;
    failures += outcome.isFailure() ? 1 : 0;
    totalMicros += call.micros();
    maxMicros = Math.max(maxMicros, call.micros());
    requestBytes += call.requestBytes();
    responseBytes += call.responseBytes();
    lastAt = Math.max(lastAt, call.at());
    durations[bucketOf(call.micros())]++;
  }

  void addUnlisted(Measure call, Outcome outcome) {
    add(call, outcome);
    unlisted++;
  }

  void add(Tally other) {
    merge(other.toBytes());
  }

  public static Tally sumOf(List<Tally> tallies) {
    Tally sum = new Tally();
    tallies.forEach(sum::add);
    return sum;
  }

  /** Adds what {@link #toBytes} gave. */
  Tally merge(byte[] other) {
    ByteBuffer in = ByteBuffer.wrap(other);
    calls += Varints.next(in);
    failures += Varints.next(in);
    unlisted += Varints.next(in);
    totalMicros += Varints.next(in);
    maxMicros = Math.max(maxMicros, Varints.next(in));
    requestBytes += Varints.next(in);
    responseBytes += Varints.next(in);
    lastAt = Math.max(lastAt, Varints.next(in));
    while (in.hasRemaining()) {
      int bucket = (int) Varints.next(in);
      durations[bucket] += Varints.next(in);
    }
    return this;
  }

  byte[] toBytes() {
    Varints out = new Varints().add(calls).add(failures).add(unlisted);
    out.add(totalMicros).add(maxMicros).add(requestBytes).add(responseBytes).add(lastAt);
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      if (durations[bucket] > 0) {
        out.add(bucket).add(durations[bucket]);
      }
    }
    return out.toBytes();
  }

  private static int bucketOf(long micros) {
    int shift = Math.max(0, 61 - Long.numberOfLeadingZeros(micros));
    return (int) Math.min(BUCKETS - 1, 4L * shift + (micros >> shift));
  }

  private static long middleOf(int bucket) {
    int shift = Math.max(0, bucket / 4 - 1);
    return ((2 * (bucket - 4L * shift) + 1) << shift) / 2;
  }

  /** The duration that this percentage of the calls stayed within, to an eighth. */
  public long percentileMicros(int percent) {
    long wanted = (calls * percent + 99) / 100;
    int bucket = 0;
    long seen = durations[0];
    while (seen < wanted) {
      seen += durations[++bucket];
    }
    return Math.min(maxMicros, middleOf(bucket));
  }

  public long calls() {
    return calls;
  }

  public long failures() {
    return failures;
  }

  /** The calls that fell in a gap: they are counted here, but have no row. */
  public long unlisted() {
    return unlisted;
  }

  public long meanMicros() {
    return calls == 0 ? 0 : totalMicros / calls;
  }

  public long maxMicros() {
    return maxMicros;
  }

  public long requestBytes() {
    return requestBytes;
  }

  public long responseBytes() {
    return responseBytes;
  }

  /** In microseconds since 1970. */
  public long lastAt() {
    return lastAt;
  }
}
