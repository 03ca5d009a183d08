package dev.patchbay.activity;

import org.jspecify.annotations.Nullable;

/** One row of the list of calls. */
public sealed interface Entry {
  Series series();

  /** In microseconds since 1970. */
  long at();

  /** One call. {@link Calls#payloadsOf} opens its payloads. */
  record Call(Series series, Measure measure, @Nullable String sealedPayloads) implements Entry {
    @Override
    public long at() {
      return measure.at();
    }
  }

  /** Calls up to this moment that were only counted, as the store had stalled. */
  record Gap(Series series, long at, long calls) implements Entry {}
}
