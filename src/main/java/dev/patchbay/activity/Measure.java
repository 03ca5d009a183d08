package dev.patchbay.activity;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * The numbers of one call.
 *
 * @param at when it ended, in microseconds since 1970
 */
public record Measure(long at, long micros, long requestBytes, long responseBytes) {
  /** The time is written as the step from the call before, or from 0 for the first. */
  void writeTo(Varints details, long previousAt) {
    details.add(at - previousAt).add(micros).add(requestBytes).add(responseBytes);
  }

  /** Passes on the calls that follow the first few. */
  static void readAll(ByteBuffer details, long skipped, Consumer<Measure> action) {
    long at = 0;
    for (long index = 0; details.hasRemaining(); index++) {
      at += Varints.next(details);
      Measure call =
          new Measure(at, Varints.next(details), Varints.next(details), Varints.next(details));
      if (index >= skipped) {
        action.accept(call);
      }
    }
  }
}
