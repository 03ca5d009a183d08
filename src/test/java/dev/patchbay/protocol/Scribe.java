package dev.patchbay.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes JSON in all the ways that the grammar allows: any order, spacing and escapes. */
final class Scribe {
  private static final List<String> NUMBERS =
      List.of("0", "-0", "1.10", "9007199254740993", "1e400", "-2.50E-3", "1" + "0".repeat(1200));
  private static final List<String> TEXT =
      List.of(
          "a", " ", "é", "世", "😀", "\u2028", "{", "}", ",", ":", "[", "\\\"", "\\\\", "\\n", "\\/",
          "\\u0000");
  private static final List<String> DECOY_KEYS =
      List.of("id", "name", "_meta", "params", "result", "x");

  final Random random;
  private final List<String> spaces;

  Scribe(long seed, boolean lineBreaks) {
    this.random = new Random(seed);
    this.spaces =
        lineBreaks ? List.of("", " ", "\t", "\n  ", "\r\n", "\r") : List.of("", "", " ", "\t ");
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String space() {
    return pick(spaces);
  }

  /** A string that reads as {@code text}, with some of its characters escaped. */
  String spell(String text) {
    return text.chars()
        .mapToObj(c -> random.nextInt(5) == 0 ? "\\u%04x".formatted(c) : Character.toString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }

  String member(String key, String value) {
    return space() + spell(key) + space() + ":" + space() + value + space();
  }

  /** The members among some unknown ones, in any order. */
  String object(String... members) {
    List<String> all = new ArrayList<>(List.of(members));
    for (int i = random.nextInt(3); i > 0; i--) {
      all.add(member("unknown" + i, value(3)));
    }
    Collections.shuffle(all, random);
    return "{" + String.join(",", all) + "}";
  }

  String id() {
    return random.nextBoolean() ? string() : pick(NUMBERS);
  }

  String value(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 5)) {
      case 0 -> string();
      case 1 -> pick(NUMBERS);
      case 2 -> pick(List.of("true", "false", "null"));
      case 3 -> several("[", "]", () -> space() + value(depth - 1) + space());
      default -> several("{", "}", () -> member(pick(DECOY_KEYS), value(depth - 1)));
    };
  }

  private String several(String open, String close, Supplier<String> item) {
    return IntStream.range(0, random.nextInt(4))
        .mapToObj(i -> item.get())
        .collect(Collectors.joining(",", open, space() + close));
  }

  /** May hold half a surrogate pair, as when JavaScript has cut a string short. */
  private String string() {
    return IntStream.range(0, random.nextInt(8))
        .mapToObj(i -> random.nextInt(20) == 0 ? "\\ud83d" : pick(TEXT))
        .collect(Collectors.joining("", "\"", "\""));
  }

  /** Feeds the bytes in pieces that end anywhere, even inside a character. */
  void inChunks(byte[] bytes, Consumer<ByteBuf> feed) {
    int longest = pick(List.of(1, 7, 300, 100_000));
    for (int from = 0; from < bytes.length; ) {
      int length = Math.min(bytes.length - from, 1 + random.nextInt(longest));
      feed.accept(Unpooled.wrappedBuffer(bytes, from, length));
      from += length;
    }
  }
}
