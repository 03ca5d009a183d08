package dev.patchbay.bench;

import java.util.Locale;

/** What is measured. */
enum Metric {
  CALLS("calls/s", ""),
  CPU("CPU per call", " µs"),
  P50("p50", " µs"),
  P99("p99", " µs"),
  RSS("peak RSS", " MB"),
  LAUNCH("time", " ms");

  final String title;
  private final String unit;

  Metric(String title, String unit) {
    this.title = title;
    this.unit = unit;
  }

  boolean moreIsBetter() {
    return this == CALLS;
  }

  String format(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value) + unit;
  }
}
