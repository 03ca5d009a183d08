package dev.patchbay.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.netty.buffer.Unpooled;
import io.vertx.core.http.HttpHeaders;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FramingTest {
  private static final String SEED = "20241105";

  @Property(seed = SEED)
  void eventsAreReadWhateverTheLineEndingsAndChunks(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, false);
    String newline = scribe.pick(List.of("\n", "\r\n", "\r"));
    String colon = scribe.pick(List.of(":", ": "));
    List<String> sent = new ArrayList<>();
    List<String> lines =
        new ArrayList<>(List.of(scribe.pick(List.of("", "\uFEFF")) + "retry" + colon + 250));
    for (int id = 1; id <= 4; id++) {
      String first = scribe.value(3);
      String second = scribe.value(1);
      lines.addAll(List.of(": keep-alive", "", "id" + colon + id, "data" + colon + first));
      boolean twoLines = scribe.random.nextBoolean();
      lines.addAll(
          twoLines ? List.of("event" + colon + "other", "data" + colon + second, "") : List.of(""));
      sent.add(twoLines ? "other " + first + "\n" + second : "message " + first);
    }
    lines.addAll(List.of("id: 5", "data: never finished"));
    List<String> read = new ArrayList<>();
    SseParser parser =
        new SseParser(
            1 << 20,
            (type, data) -> read.add(type + " " + new String(data, UTF_8)),
            ends -> fail("oversized"));

    scribe.inChunks((String.join(newline, lines) + newline).getBytes(UTF_8), parser::feed);

    assertThat(read).isEqualTo(sent);
    assertThat(parser.lastEventId()).isEqualTo("4");
    assertThat(parser.retryMillis(0)).isEqualTo(250);
  }

  @Property(seed = SEED)
  void oversizedAnswerYieldsItsIdAndSparesItsNeighbours(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, false);
    List<String> members =
        new ArrayList<>(
            List.of(
                "\"jsonrpc\": \"2.0\"",
                "\"id\":42",
                "\"result\":{\"id\":1,\"a\":\"" + "x".repeat(3000) + "\",\"id\":2}"));
    Collections.shuffle(members, scribe.random);
    List<String> messages = List.of("{}", "{" + String.join(",", members) + "}", "[]");
    List<String> read = new ArrayList<>();
    Consumer<byte[]> whole = bytes -> read.add(new String(bytes, UTF_8));
    Consumer<Remnant> oversized = ends -> read.add(ends.isResponse() + " " + ends.id());

    scribe.inChunks(
        (String.join("\n", messages) + "\n").getBytes(UTF_8),
        new LineFramer(1024, whole, oversized)::feed);
    scribe.inChunks(
        ("data: " + String.join("\n\ndata: ", messages) + "\n\n").getBytes(UTF_8),
        new SseParser(1024, (type, data) -> whole.accept(data), oversized)::feed);

    assertThat(read).containsExactly("{}", "true 42", "[]", "{}", "true 42", "[]");
  }

  @Property(seed = SEED, tries = 12)
  void largeMessagesOfTwoStreamsNeverMix(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, false);
    int limit = 300_000;
    List<String> sent = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 5; id++) {
      int size = scribe.pick(List.of(65_536, 131_072, 200_001, limit, limit + 1, 500_000));
      String ends = "{\"result\":\"%s\",\"id\":" + id + "}";
      StringBuilder filling = new StringBuilder();
      scribe.random.ints(size - ends.length() + 2, 'a', 'z').forEach(filling::appendCodePoint);
      sent.add(ends.formatted(filling));
      expected.add(size > limit ? "oversized " + id : sent.get(id));
    }
    List<byte[]> lines = new ArrayList<>();
    List<byte[]> events = new ArrayList<>();
    LineFramer framer =
        new LineFramer(
            limit, lines::add, ends -> lines.add(("oversized " + ends.id()).getBytes(UTF_8)));
    SseParser parser =
        new SseParser(
            limit,
            (type, data) -> events.add(data),
            ends -> events.add(("oversized " + ends.id()).getBytes(UTF_8)));

    for (String message : sent) {
      parser.feed(Unpooled.copiedBuffer("data: ", UTF_8));
      scribe.inChunks(
          (message + "\n").getBytes(UTF_8),
          chunk -> {
            framer.feed(chunk);
            parser.feed(chunk);
          });
      parser.feed(Unpooled.copiedBuffer("\n", UTF_8));
    }

    assertThat(lines).map(bytes -> new String(bytes, UTF_8)).isEqualTo(expected);
    assertThat(events).map(bytes -> new String(bytes, UTF_8)).isEqualTo(expected);
  }

  @Property(seed = SEED)
  void anyTextSurvivesAHeader(@ForAll String text, @ForAll boolean looksEncoded) {
    String value = looksEncoded ? "=?base64?" + text + "?=" : text;

    String encoded = McpHeaders.encode(value);

    assertThat(encoded).matches("([!-~]([\\t -~]*[!-~])?)?");
    assertThat(McpHeaders.read(HttpHeaders.headers().set("h", encoded), "h")).isEqualTo(value);
  }
}
