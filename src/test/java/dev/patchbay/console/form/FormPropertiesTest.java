package dev.patchbay.console.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FormPropertiesTest {
  private static final Arbitrary<String> TEXTS =
      Arbitraries.strings().withChars("ab01/~\"\\ \n<é").ofMinLength(1).ofMaxLength(4);

  /** A schema, and a value that fits it. */
  record Sample(Fields schema, Json value) {}

  @Property(seed = "1", tries = 300)
  void aValueComesBackFromItsControlsByteForByte(@ForAll("objects") Sample sample) {
    Form form = Form.ofSchema(sample.schema);
    Map<String, List<String>> sent = new HashMap<>();
    form.fields().forEach(f -> enter(f, f.pathUnder(""), f.within(sample.value), sent));

    Filled filled = form.read(name -> sent.getOrDefault(name, List.of()));

    assertThat(filled.problems()).isEmpty();
    assertThat(filled.value()).hasToString(sample.value.toString());
  }

  @Property(seed = "1", tries = 500)
  void anySchemaAndAnyInputGiveValidJson(
      @ForAll("nonsense") Json schema, @ForAll("inputs") List<String> input) {
    Form form = Form.ofSchema(Fields.of("properties", Fields.of("x", schema)));

    Filled filled = form.read(name -> input);

    assertThat(form.fields()).hasSize(1);
    assertThat(Json.parse(filled.value().toBytes()).isObject()).isTrue();
  }

  /** Does what a browser does with the controls that show the value. */
  private static void enter(Field field, String path, Json value, Map<String, List<String>> sent) {
    List<String> own = sent.computeIfAbsent(path, first -> new ArrayList<>());
    switch (field.kind()) {
      case GROUP -> field.parts().forEach(f -> enter(f, f.pathUnder(path), f.within(value), sent));
      case LIST, OPTIONAL -> {
        for (Json row : field.rowsOf(value)) {
          own.add("" + own.size());
          enter(field.row(), path + "/" + own.get(own.size() - 1), row, sent);
        }
      }
      case CHOICE, CHOICES ->
          field.options().stream()
              .filter(option -> field.selects(option, value))
              .forEach(option -> own.add(option.value().toString()));
      default -> own.add(field.typed(value));
    }
  }

  @Provide
  Arbitrary<Sample> objects() {
    return objectsOf(samples(3));
  }

  private static Arbitrary<Sample> samples(int depth) {
    Arbitrary<Sample> scalars =
        Arbitraries.oneOf(
            TEXTS.map(text -> typed("string", Json.of(text))),
            Arbitraries.bigIntegers().map(n -> typed("integer", Json.parse(n.pow(3).toString()))),
            Arbitraries.bigDecimals().map(n -> typed("number", Json.parse(n.toString()))),
            Arbitraries.of(typed("boolean", Literal.FALSE), typed("object", Fields.of("a", "b"))),
            TEXTS.map(text -> new Sample(Fields.of("const", text), Json.of(text))));
    return depth == 0
        ? scalars
        : Arbitraries.oneOf(
            scalars,
            objectsOf(samples(depth - 1)),
            samples(depth - 1).map(FormPropertiesTest::listOf));
  }

  private static Sample typed(String type, Json value) {
    return new Sample(Fields.of("type", type), value);
  }

  private static Sample listOf(Sample item) {
    return new Sample(
        Fields.of("type", "array").with("items", item.schema),
        Json.array(Collections.nCopies(item.schema.has("const") ? 1 : 2, item.value)));
  }

  private static Arbitrary<Sample> objectsOf(Arbitrary<Sample> members) {
    return Combinators.combine(
            Arbitraries.maps(TEXTS, members).ofMinSize(1).ofMaxSize(3), Arbitraries.of(true, false))
        .as(
            (all, required) -> {
              Fields properties = Fields.of("leftEmpty", Fields.of("type", "string"));
              Fields value = Fields.EMPTY;
              for (Map.Entry<String, Sample> member : all.entrySet()) {
                properties = properties.with(member.getKey(), member.getValue().schema);
                value = value.with(member.getKey(), member.getValue().value);
              }
              return new Sample(
                  Fields.of("properties", properties)
                      .with("required", Json.arrayOfText(required ? all.keySet() : List.of())),
                  value);
            });
  }

  @Provide
  Arbitrary<Json> nonsense() {
    Arbitrary<String> keywords =
        Arbitraries.of(
            "type properties items required enum enumNames const default anyOf oneOf allOf $ref minimum maxItems"
                .split(" ", -1));
    Arbitrary<Json> leaves =
        Arbitraries.of(
                "\"string\" \"array\" \"object\" \"integer\" \"#\" \"#/properties/x\" null 1e9999999999 -1"
                    .split(" ", -1))
            .map(Json::parse);
    return Arbitraries.recursive(
        () -> leaves,
        inner ->
            Arbitraries.oneOf(
                leaves,
                inner.list().ofMaxSize(2).map(Json::array),
                Arbitraries.maps(keywords, inner).ofMaxSize(4).map(Fields::of)),
        4);
  }

  @Provide
  Arbitrary<List<String>> inputs() {
    return Arbitraries.strings().withChars("01.e-\"{}[] ").ofMaxLength(5).list().ofMaxSize(2);
  }
}
