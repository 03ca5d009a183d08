package dev.patchbay.console;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Values as pages show them. */
public final class Formats {
  private Formats() {}

  /** For a segment of a path, or a value in a query. */
  public static String inUrl(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20").replace("*", "%2A");
  }

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Such as "1 tool" and "1,200 tools". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String bytes(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    boolean isSmall = bytes < 1024 * 1024;
    return String.format(Locale.ROOT, "%.1f", bytes / (isSmall ? 1024.0 : 1024.0 * 1024))
            .replace(".0", "")
        + (isSmall ? " KiB" : " MiB");
  }
}
