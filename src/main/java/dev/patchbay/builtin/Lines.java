package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the text of a reply from its facts. */
final class Lines {
  private Lines() {}

  /** A value as a person would write it; empty if there is none. */
  static String plain(@Nullable Json value) {
    if (value == null || value.equals(Literal.NULL)) {
      return "";
    }
    return value.isArray()
        ? value.elements().stream().map(Lines::plain).collect(Collectors.joining(", "))
        : Objects.requireNonNullElseGet(value.text(), value::toString);
  }

  /** A line for each {@code "Label:key"} whose key has a value. */
  static String labelled(Fields facts, String... labelsAndKeys) {
    return Stream.of(labelsAndKeys)
        .map(pair -> pair.split(":", 2))
        .filter(pair -> !plain(facts.get(pair[1])).isEmpty())
        .map(pair -> pair[0] + ": " + plain(facts.get(pair[1])))
        .collect(Collectors.joining("\n"));
  }

  static String numbered(List<Json> items, Function<Fields, String> describe) {
    return IntStream.range(0, items.size())
        .mapToObj(
            i ->
                (i + 1)
                    + ". "
                    + describe.apply(items.get(i).fields()).strip().replace("\n", "\n   "))
        .collect(Collectors.joining("\n"));
  }

  static String paragraphs(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining("\n\n"));
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
