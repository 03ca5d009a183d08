package dev.patchbay.clients;

import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** An edit changes one member of a JSON object, however that is laid out. */
class JsonObjectTextTest {
  @Provide
  Arbitrary<List<String>> values() {
    return Arbitraries.of("1.10", "-0", "1E400", "null", "true", "\"é😀,}\\\"\"", "[ {}, 2]", "{ }")
        .list()
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<String> blank() {
    return Arbitraries.strings().withChars(" \t\r\n").ofMaxLength(3);
  }

  @Property(seed = "5", tries = 300)
  void allElseStaysAsItWasWritten(
      @ForAll("values") List<String> values, @ForAll("blank") String blank) {
    List<String> members =
        IntStream.range(0, values.size())
            .mapToObj(i -> "\"k" + i + "\"" + blank + ":" + blank + values.get(i))
            .toList();
    String text = "{" + blank + String.join(blank + "," + blank, members) + blank + "}" + blank;
    JsonObjectText object = JsonObjectText.parse(text);

    String edited = object.without(Set.of("k1")).with("new", "7").text();

    assertThat(parse(edited)).isEqualTo(((ObjectNode) parse(text)).put("new", 7).without("k1"));
    assertThat(members).allMatch(member -> member.startsWith("\"k1") || edited.contains(member));
    assertThat(object.members().stream().map(JsonObjectText.Member::value)).isEqualTo(values);
  }
}
