package dev.patchbay.oauth;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets of scopes, which keep their order. */
final class Scopes {
  private Scopes() {}

  static List<String> parse(@Nullable String text) {
    return Stream.of(Objects.toString(text, "").split("\\s+", -1))
        .filter(scope -> !scope.isEmpty())
        .toList();
  }

  static List<String> union(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }
}
