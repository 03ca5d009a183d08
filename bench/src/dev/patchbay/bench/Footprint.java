package dev.patchbay.bench;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** What a running Patchbay holds at one moment. */
record Footprint(double heapMegabytes, double rssMegabytes, long threads, long descriptors) {
  static Footprint of(Gateway patchbay) throws IOException {
    Meter meter = new Meter(patchbay.process());
    // The heap comes first, since asking for it starts a thread and closes unreachable files.
    double heap = meter.liveHeapMegabytes();
    return new Footprint(heap, meter.rssMegabytes(), meter.threads(), meter.descriptors());
  }

  static Table table(String title) {
    return new Table(title, List.of("moment", "live heap", "RSS", "threads", "descriptors"));
  }

  List<String> row(String moment) {
    return Stream.of(
            moment,
            Metric.RSS.format(heapMegabytes),
            Metric.RSS.format(rssMegabytes),
            threads,
            descriptors)
        .map(String::valueOf)
        .toList();
  }
}
