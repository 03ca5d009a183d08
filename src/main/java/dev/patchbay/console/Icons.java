package dev.patchbay.console;

import dev.patchbay.io.Resources;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The icons, each one stroked path on a grid of 20 by 20. */
public final class Icons {
  private static final Map<String, String> PATHS =
      Resources.text(Icons.class, "icons.txt")
          .lines()
          .map(line -> line.split(" +", 2))
          .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));

  private Icons() {}

  public static String path(String name) {
    return Objects.requireNonNull(PATHS.get(name), name);
  }
}
