package dev.patchbay.console.overview;

import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * Values over time, placed for an SVG. Every place is a percentage, so the drawing fits any width
 * and its text keeps its size.
 *
 * @param slots what each stretch of time is called, oldest first
 */
public record Chart(List<String> slots, List<Series> series, LongFunction<String> format) {
  /** A slot in which there was nothing to measure. */
  static final long NONE = -1;

  private static final double BAR_SHARE = 0.7;

  /** The least height of a bar that stands for something, so that one error is seen. */
  private static final double THINNEST = 1.5;

  /** A value for each slot. The name is a class of the stylesheet too. */
  public record Series(String name, List<Long> values) {
    public boolean has(int slot) {
      return values.get(slot) != NONE;
    }
  }

  /** A round number at or above every value, whose half is whole too. */
  public long top() {
    long highest = series.stream().flatMap(one -> one.values.stream()).reduce(0L, Math::max);
    return LongStream.iterate(1, power -> power * 10)
        .flatMap(power -> LongStream.of(2, 4, 6, 8, 10).map(digit -> digit * power))
        .filter(round -> round >= highest)
        .findFirst()
        .orElseThrow();
  }

  public String left(int slot) {
    return across(slot);
  }

  public String middle(int slot) {
    return across(slot + 0.5);
  }

  public String slotWidth() {
    return across(1);
  }

  public String barLeft(int slot) {
    return across(slot + (1 - BAR_SHARE) / 2);
  }

  public String barWidth() {
    return across(BAR_SHARE);
  }

  public String y(Series of, int slot) {
    return percent(100 - share(of.values.get(slot)));
  }

  public String height(Series of, int slot) {
    return percent(share(of.values.get(slot)));
  }

  public String shown(Series of, int slot) {
    return of.has(slot) ? format.apply(of.values.get(slot)) : "none";
  }

  /** All that is known of the slot, in one line. */
  public String describe(int slot) {
    return slots.get(slot)
        + ": "
        + String.join(", ", series.stream().map(one -> one.name + " " + shown(one, slot)).toList());
  }

  private double share(long value) {
    return value <= 0 ? 0 : Math.max(THINNEST, 100.0 * value / top());
  }

  private String across(double slotsFromLeft) {
    return percent(100 * slotsFromLeft / slots.size());
  }

  private static String percent(double share) {
    return Math.round(share * 100) / 100.0 + "%";
  }
}
