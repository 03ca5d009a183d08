package dev.patchbay.activity;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Calls of one series, on their way to one row of the store. */
sealed interface Pack {
  Series series();

  long lastAt();

  long calls();

  void addTo(Tally tally);

  /** Calls with a {@link Measure} each. Only a lone call has payloads. */
  record Listed(
      Series series, long lastAt, long calls, ByteBuffer details, @Nullable String payloads)
      implements Pack {
    static Listed lone(Series series, Measure call, @Nullable String payloads) {
      Varints details = new Varints();
      call.writeTo(details, 0);
      return new Listed(series, call.at(), 1, ByteBuffer.wrap(details.toBytes()), payloads);
    }

    @Override
    public void addTo(Tally tally) {
      Measure.readAll(details.duplicate(), 0, call -> tally.add(call, series.outcome()));
    }
  }

  /** Calls that there was room only to count. */
  record Gap(Series series, Tally counted) implements Pack {
    @Override
    public long lastAt() {
      return counted.lastAt();
    }

    @Override
    public long calls() {
      return counted.calls();
    }

    @Override
    public void addTo(Tally tally) {
      tally.add(counted);
    }
  }
}
