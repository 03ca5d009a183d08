package dev.patchbay.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Times one feature over one link, a use at a time. Making requests and checking are not timed. */
record Stopwatch(Link link, Feature feature, String prefix, int mostUses) {
  record Reading(double medianMillis, int uses) {}

  private static final int FEWEST_USES = 3;

  private static long lastId;

  /** The sizes take turns, so that the compiler favours neither. */
  void warmUp(Duration length) throws IOException {
    long start = System.nanoTime();
    for (int uses = 0; wantsMore(uses, start, length); uses++) {
      use(Payloads.USUAL);
      use(Payloads.TENFOLD);
    }
  }

  Reading time(Payloads size, Duration length) throws IOException {
    List<Double> millis = new ArrayList<>();
    long start = System.nanoTime();
    while (wantsMore(millis.size(), start, length)) {
      millis.add(use(size));
    }
    return new Reading(Result.median(millis), millis.size());
  }

  private boolean wantsMore(int uses, long start, Duration length) {
    return uses < FEWEST_USES || (uses < mostUses && System.nanoTime() - start < length.toNanos());
  }

  private double use(Payloads size) throws IOException {
    lastId += 2;
    List<Request> requests = feature.requests(lastId, size, prefix);
    List<String> messages = List.of();
    long start = System.nanoTime();
    for (Request request : requests) {
      messages = link.exchange(request);
    }
    double millis = (System.nanoTime() - start) / 1e6;
    feature.check(lastId, size, messages);
    return millis;
  }
}
