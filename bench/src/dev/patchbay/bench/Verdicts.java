package dev.patchbay.bench;

import java.util.List;
import java.util.Locale;

/** Figures beside their targets. Each is also shown as soon as it is known. */
final class Verdicts {
  private final Table table;

  Verdicts(String title) {
    table = new Table(title, List.of("measure", "Patchbay", "target", "verdict"));
  }

  void atLeast(String measure, String format, double figure, double target) {
    add(measure, show(format, figure), "at least " + show(format, target), figure >= target);
  }

  void atMost(String measure, String format, double figure, double target) {
    add(measure, show(format, figure), "at most " + show(format, target), figure <= target);
  }

  static String show(String format, Object... figures) {
    return String.format(Locale.ROOT, format, figures);
  }

  private void add(String measure, String figure, String target, boolean met) {
    System.err.println(measure + ": " + figure);
    table.row(List.of(measure, figure, target, met ? "met" : "**missed**"));
  }

  @Override
  public String toString() {
    return table.toString();
  }
}
