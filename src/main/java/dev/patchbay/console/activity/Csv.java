package dev.patchbay.console.activity;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lines of RFC 4180, in which no spreadsheet finds a formula. */
final class Csv {
  /** Without it, Excel takes UTF-8 for the system's own encoding. */
  static final String BYTE_ORDER_MARK = "\uFEFF";

  /**
   * A formula starts a cell, and so may follow any separator: spreadsheets in many countries split
   * at semicolons, and ignore quotes that do not open the cell. Some skip blanks, or read
   * full-width signs.
   */
  private static final Pattern BEFORE_FORMULA =
      Pattern.compile("(?<=^|[;\\t\\r\\n])(?=[=+@＝＋－＠\\p{Z}\\p{C}\"-])");

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\r\\n\\t]");

  private Csv() {}

  static String line(List<String> cells) {
    return cells.stream().map(Csv::cell).collect(Collectors.joining(",", "", "\r\n"));
  }

  private static String cell(String text) {
    String inert = BEFORE_FORMULA.matcher(text).replaceAll("'");
    return NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert;
  }
}
