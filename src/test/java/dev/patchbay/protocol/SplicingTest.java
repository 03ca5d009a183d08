package dev.patchbay.protocol;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A relayed message differs from the one received in the spliced fields, and in no other byte. */
class SplicingTest {
  private static final String SEED = "20260728";

  /** A tool call with placeholders for the three values that the gateway replaces. */
  private static String callTemplate(Scribe scribe) {
    String meta = scribe.object(scribe.member("progressToken", "<token>"));
    String params =
        scribe.object(
            scribe.member("name", "<name>"),
            scribe.member("arguments", scribe.value(4)),
            scribe.member("_meta", meta));
    return scribe.object(
        scribe.member("jsonrpc", scribe.spell("2.0")),
        scribe.member("id", "<id>"),
        scribe.member("method", scribe.spell("tools/call")),
        scribe.member("params", params));
  }

  private static String fill(String template, String id, String name, String token) {
    return template.replace("<id>", id).replace("<name>", name).replace("<token>", token);
  }

  private static Message rewritten(Message call) {
    Message renamed = call.withId(Json.of(7)).withParam("name", Json.of("echo"));
    return renamed.withMeta(renamed.meta().with(Meta.PROGRESS_TOKEN, 7));
  }

  private static Message parse(String text) {
    return Message.of(Json.parse(text));
  }

  private static String framed(Framing framing, Message message) {
    ByteBuf frame = framing.frame(message.json());
    try {
      return frame.toString(UTF_8);
    } finally {
      frame.release();
    }
  }

  @Property(seed = SEED)
  void requestChangesOnlyInItsIdNameAndTokenHoweverItIsChunked(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, false);
    String template = callTemplate(scribe);
    String id = scribe.id();
    String line =
        fill(template, id, scribe.spell("files__echo"), scribe.id())
            + scribe.pick(List.of("\n", "\r\n"));
    List<Message> received = new ArrayList<>();
    LineFramer framer =
        new LineFramer(
            1 << 20,
            bytes -> received.add(Message.of(Json.parse(bytes))),
            ends -> fail("oversized"));

    scribe.inChunks(line.repeat(3).getBytes(UTF_8), framer::feed);

    assertThat(received).hasSize(3);
    for (Message call : received) {
      assertThat(call.method()).isEqualTo("tools/call");
      assertThat(call.id()).hasToString(id);
      assertThat(call.params().text("name")).isEqualTo("files__echo");
      assertThat(framed(Framing.LINE, rewritten(call)))
          .isEqualTo(fill(template, "7", "\"echo\"", "7") + "\n");
    }
  }

  @Property(seed = SEED)
  void prettyPrintedRequestLeavesAsOneLine(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, true);
    String template = callTemplate(scribe);

    Message call =
        parse(scribe.space() + fill(template, scribe.id(), "\"a\"", "1") + scribe.space());

    assertThat(framed(Framing.BODY, rewritten(call)))
        .isEqualTo(fill(template, "7", "\"echo\"", "7").replaceAll("[\r\n]", " "));
  }

  @Property(seed = SEED)
  void resultGainsAndLosesOnlyTheErasFields(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, false);
    String result = scribe.object(scribe.member("content", scribe.value(4)));
    String template =
        scribe.object(
            scribe.member("jsonrpc", "\"2.0\""),
            scribe.member("id", "<id>"),
            scribe.member("result", "<result>"));
    String original = template.replace("<id>", "7").replace("<result>", result);
    String clientsId = scribe.id();
    Message legacy = parse(original);

    Message modern =
        legacy
            .withId(Json.parse(clientsId))
            .withResult(legacy.result().with("resultType", "complete"));
    Message reread = parse(modern.json().toString());
    Message back = reread.withId(Json.of(7)).withResult(reread.result().without("resultType"));

    String extended = result.substring(0, result.length() - 1) + ",\"resultType\":\"complete\"}";
    assertThat(modern.json())
        .hasToString(template.replace("<id>", clientsId).replace("<result>", extended));
    assertThat(back.json()).hasToString(original);
  }

  @Property(seed = SEED)
  void elementsOfAnArrayAreFoundByteForByte(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, false);
    List<String> elements = List.of(scribe.value(3), scribe.value(3), scribe.value(3));
    String list =
        "[" + scribe.space() + String.join(scribe.space() + "," + scribe.space(), elements) + " ]";

    List<Json> found = Json.parse("{\"list\": " + list + "}").fields().elements("list");

    assertThat(found).map(Json::toString).isEqualTo(elements);
  }

  @Property(seed = SEED)
  void anyTextSurvivesBeingWrittenAndRead(@ForAll String text) {
    assertThat(Json.parse(Fields.of(text, text).toBytes()).fields().text(text)).isEqualTo(text);
  }

  @Property(seed = SEED)
  void repeatedRoutingKeyIsRefusedInAnySpelling(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, true);
    String twin = scribe.member(scribe.pick(List.of("name", "Name", "NAME")), "\"hidden\"");
    String params = scribe.object(scribe.member("name", "\"shown\""), twin);

    assertThatThrownBy(
            () ->
                parse("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"m\",\"params\":" + params + "}"))
        .hasMessageContaining("\"name\" appears twice");
  }

  @Property(seed = SEED)
  void damagedMessageIsRefusedOrElseRelayedWhole(@ForAll long seed) {
    Scribe scribe = new Scribe(seed, false);
    byte[] bytes = fill(callTemplate(scribe), "1", "\"a\"", "1").getBytes(UTF_8);
    bytes[scribe.random.nextInt(bytes.length)] = (byte) scribe.random.nextInt(14, 256);

    try {
      assertThat(Json.parse(bytes.clone()).toBytes()).isEqualTo(bytes);
    } catch (RpcException refused) {
      assertThat(refused.error().integer("code", 0)).isEqualTo(ErrorCode.PARSE_ERROR);
    }
  }

  @Example
  void halfASurrogatePairSurvivesAsTextAndIsRefusedByNameAsAKey() {
    assertThat(Json.parse(Json.of("a\ud83d").toBytes()).text()).isEqualTo("a\ud83d");
    assertThatThrownBy(() -> Json.parse("{\"a\\ud83d\":1}")).hasMessageContaining("surrogate pair");
  }

  @Example
  void byteOrderMarkIsSkippedAndOtherEncodingsAreRefused() {
    assertThat(Json.parse("\uFEFF{\"a\": 1}").fields().with("a", 2)).hasToString("{\"a\": 2}");
    assertThatThrownBy(() -> Json.parse("{\"a\": 1}".getBytes(UTF_16LE)))
        .hasMessageContaining("not UTF-8");
  }
}
