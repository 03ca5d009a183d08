package dev.patchbay.console.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.console.form.Field.Kind;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'string'}                                              | TEXT
          {'type':['integer','null']}                                    | INTEGER
          {'anyOf':[{'type':'number'},{'type':'null'}],'default':null}   | NUMBER
          {'type':'boolean'}                                             | CHOICE
          {'allOf':[{'$ref':'#/$defs/a~1b'}]}                            | CHOICE
          {'oneOf':[{'const':'r','title':'Red'}]}                        | CHOICE
          {'type':'array','items':{'anyOf':[{'const':1},{'const':2}]}}   | CHOICES
          {'type':'array','items':{'type':'string'}}                     | LIST
          {'properties':{'a':{}}}                                        | OPTIONAL
          {'type':'object'}                                              | JSON
          {'type':'array'}                                               | JSON
          {'type':['string','number']}                                   | JSON
          {'anyOf':[{'type':'string'},{'type':'number'}]}                | JSON
          {'$ref':'http://localhost/schema.json'}                        | JSON
          {'$ref':'#/properties/x'}                                      | JSON
          true                                                           | JSON
          """)
  void eachSchemaGetsTheControlThatFitsIt(String schema, Kind kind) {
    assertThat(formOf(schema).fields().get(0).kind()).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource({
    "9007199254740993, 9007199254740993",
    "1.10, 1.10",
    "1e400, 1e400",
    "' -0 ', -0",
    ".5, 0.5",
    "+007, 7"
  })
  void numbersAreSentExactly(String typed, String sent) {
    assertThat(fill("{'type':'number'}", typed).value()).hasToString("{\"x\":" + sent + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'number'}                           | 1,5           | Write a number
          {'type':'number'}                           | 1e99999999999 | Write a number
          {'type':'integer'}                          | 1.5           | Write a whole number.
          {'type':'integer','minimum':1,'maximum':10} | 11            | Give 1 to 10.
          {'type':'string','maxLength':2}             | abc           | Give at most 2 characters.
          {'enum':['a']}                              | "b"           | no longer one of the choices
          {}                                          | hello         | Text needs double quotes.
          """)
  void whatDoesNotFitIsExplainedAtItsControl(String schema, String typed, String problem) {
    assertThat(fill(schema, typed).problems().get("/x")).contains(problem);
  }

  @Test
  void whatIsLeftEmptyIsLeftOutUnlessItIsRequired() {
    Form form =
        Form.ofArguments(json("[{'name':'city','required':true},{'name':'day'}]").elements());

    Filled filled = form.read(name -> List.of(""));

    assertThat(filled.value().isEmpty()).isTrue();
    assertThat(filled.problems()).isEqualTo(Map.of("/city", "This is required."));
  }

  @Test
  void aSchemaThatContainsItselfManyTimesGivesAFormOfBoundedSize() {
    Fields properties = Fields.EMPTY;
    for (int i = 0; i < 50; i++) {
      properties = properties.with("p" + i, json("{'type':'array','items':{'$ref':'#'}}"));
    }

    assertThat(count(Form.ofSchema(Fields.of("properties", properties)).fields()))
        .isBetween(50L, 1000L);
  }

  /** The examples are those of RFC 6570. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {hello}           | Hello%20World%21
          {+hello}          | Hello%20World!
          {half}/{+half}    | 50%25/50%25
          {+path}/here      | /foo/bar/here
          {#path,x}/here    | #/foo/bar,1024/here
          map?{x,y}         | map?1024,768
          X{.x,y}           | X.1024.768
          {/var:1,var}      | /v/value
          {;x,y}            | ;x=1024;y=768
          {?x,y,undef}      | ?x=1024&y=768
          ?fixed=yes{&x}    | ?fixed=yes&x=1024
          a{?undef}         | a
          """)
  void templatesExpandAsTheirStandardSays(String template, String uri) {
    Json values =
        json(
            "{'var':'value','hello':'Hello World!','half':'50%','path':'/foo/bar','x':'1024','y':'768'}");

    assertThat(new UriTemplate(template).expand(values.fields())).isEqualTo(uri);
  }

  private static long count(List<Field> fields) {
    return fields.stream().mapToLong(field -> 1 + count(field.parts())).sum();
  }

  private static Filled fill(String schema, String typed) {
    return formOf(schema).read(name -> List.of(typed));
  }

  private static Form formOf(String schema) {
    return Form.ofSchema(
        json("{'$defs':{'a/b':{'enum':[1]}},'properties':{'x':" + schema + "}}").fields());
  }

  private static Json json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }
}
