package dev.patchbay.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ToolSchemasTest {
  private static Fields schema(String text) {
    return Json.parse(text.replace('\'', '"')).fields();
  }

  /** Keywords with values of any type, since servers send those too. */
  @Provide
  Arbitrary<Json> schemas() {
    Arbitrary<String> keys =
        Arbitraries.of(
            "type",
            "properties",
            "required",
            "items",
            "oneOf",
            "allOf",
            "not",
            "$ref",
            "$defs",
            "a");
    Arbitrary<Json> leaves =
        Arbitraries.of(
            Stream.of("\"array\"", "\"#/$defs/a\"", "\"#\"", "true", "null", "1.10")
                .map(Json::parse)
                .toList());
    return Arbitraries.recursive(
        () -> leaves,
        inner ->
            Arbitraries.oneOf(
                leaves,
                inner.list().ofMaxSize(3).map(Json::array),
                Arbitraries.maps(keys, inner).ofMaxSize(5).map(Fields::of)),
        4);
  }

  @Property(seed = "20250326", tries = 500)
  void anySchemaBecomesAPlainObjectAndThenStaysAsItIs(@ForAll("schemas") Json given) {
    Fields mended = ToolSchemas.forModels(given.fields());

    assertThat(mended.text("type")).isEqualTo("object");
    assertThat(mended.get("properties")).matches(Json::isObject);
    assertThat(Stream.of("oneOf", "allOf", "not", "$ref")).noneMatch(mended::has);
    assertThat(ToolSchemas.forModels(mended)).hasToString(mended.toString());
  }

  @Example
  void propertyThatTellsTheBranchesApartKeepsEachOfItsForms() {
    Fields given =
        schema(
            """
            {'oneOf':[{'properties':{'do':{'const':'get'},'id':{'maximum':9007199254740993}},'required':['id']},
                      {'properties':{'do':{'const':'list'}}},{'$ref':'#/$defs/put'}],
             '$defs':{'put':{'properties':{'do':{'const':'put'}}}}}""");

    Fields mended = ToolSchemas.forModels(given);

    assertThat(mended.without("$defs"))
        .hasToString(
            schema(
                    "{'type':'object','properties':{'do':{'anyOf':[{'const':'get'},{'const':'list'},{'const':'put'}]},'id':{'maximum':9007199254740993}}}")
                .toString());
  }
}
