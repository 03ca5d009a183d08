package dev.patchbay.bench;

import java.util.Base64;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What {@link PayloadServer} and its clients send, as JSON, at some multiple of the usual size. */
record Payloads(
    int scale,
    String text,
    String records,
    String image,
    String messages,
    String wideSchema,
    String deepSchema) {
  static final Payloads USUAL = at(1);
  static final Payloads TENFOLD = at(10);
  static final int LISTED_TOOLS = 50;

  private static final int KB = 1000;

  private static Payloads at(int scale) {
    byte[] pixels = new byte[375 * KB * scale];
    new Random(1).nextBytes(pixels);
    String message = "{\"role\":\"user\",\"content\":" + textBlock(Fixtures.logLines(KB)) + "}";
    String record =
        "{\"id\":%d,\"name\":\"customer %<d\",\"score\":%<d.25,\"open\":true,\"tags\":[\"new\",\"eu\"],\"owner\":null}";
    String property =
        "\"field%d\":{\"type\":\"string\",\"description\":\"The value of field %<d\"}";
    String level =
        "{\"type\":\"object\",\"description\":\"One more level\",\"properties\":{\"inner\":";
    return new Payloads(
        scale,
        Fixtures.logLines(100 * KB * scale),
        "[" + joined(1000 * scale, record::formatted) + "]",
        "[{\"type\":\"image\",\"mimeType\":\"image/png\",\"data\":\""
            + Base64.getEncoder().encodeToString(pixels)
            + "\"}]",
        "[" + joined(20 * scale, i -> message) + "]",
        "{\"type\":\"object\",\"properties\":{" + joined(20 * scale, property::formatted) + "}}",
        level.repeat(10 * scale) + "{\"type\":\"string\"}" + "}}".repeat(10 * scale));
  }

  static Payloads of(String scale) {
    return scale.equals("1") ? USUAL : TENFOLD;
  }

  static String textBlock(String text) {
    return "{\"type\":\"text\",\"text\":\"" + text + "\"}";
  }

  static String joined(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
  }

  int progressEvents() {
    return 100 * scale;
  }

  String uri() {
    return "mock://log/" + scale;
  }

  /** A file of Markdown with a heading every 2 KB, as it stands in a JSON string. */
  String document(long edition) {
    String section = "## Findings\\n\\n" + Fixtures.logLines(2 * KB) + "\\n";
    return "# Report " + edition + "\\n\\n" + section.repeat(25 * scale);
  }
}
