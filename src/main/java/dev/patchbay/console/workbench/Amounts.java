package dev.patchbay.console.workbench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Measurements, to as many digits as are worth reading. */
public final class Amounts {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Amounts() {}

  /** Such as 12.5k. */
  public static String brief(long count) {
    return scaled(count, "", "k", "M", "G");
  }

  public static String duration(long micros) {
    return scaled(micros, " µs", " ms", " s");
  }

  public static String percent(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", whole == 0 ? 0 : 100.0 * part / whole);
  }

  /** Each unit is a thousand times the one before. */
  private static String scaled(long amount, String... units) {
    BigDecimal number = BigDecimal.valueOf(amount).round(THREE_DIGITS);
    int unit = Math.min(units.length - 1, (number.precision() - number.scale() - 1) / 3);
    return number.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + units[unit];
  }
}
