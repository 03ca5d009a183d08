package dev.patchbay.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Command lines, env files and variables give back exactly what was put in. */
class ParserPropertiesTest {
  private static final String SEED = "4";

  @Provide
  Arbitrary<String> text() {
    return Arbitraries.strings().withChars("an é\t\n\"'`\\#=${}:-").ofMaxLength(12);
  }

  @Provide
  Arbitrary<List<String>> words() {
    return text().list().ofMaxSize(5);
  }

  @Provide
  Arbitrary<Map<String, String>> variables() {
    return Arbitraries.maps(Arbitraries.of("A", "b_2", "export", "a.b"), text()).ofMaxSize(4);
  }

  @Property(seed = SEED)
  void quotedWordsComeBackWhole(@ForAll("words") List<String> words) {
    String line = words.stream().map(ParserPropertiesTest::quote).collect(Collectors.joining(" "));

    assertThat(Words.split(line)).isEqualTo(words);
  }

  @Example
  void aBackslashEscapesOnlyQuotesBlanksAndItself() {
    assertThat(Words.split(" C:\\bin\\x.exe  a\\ b 'c\\d'\\' $e;*"))
        .containsExactly("C:\\bin\\x.exe", "a b", "c\\d'", "$e;*");
  }

  @Example
  void anOpenQuoteIsRefusedWithoutRepeatingTheLine() {
    assertThatThrownBy(() -> Words.split("run 'hunter2"))
        .hasMessageContaining("never closed")
        .hasMessageNotContaining("hunter2");
  }

  @Property(seed = SEED)
  void quotedValuesComeBackWhole(
      @ForAll("variables") Map<String, String> values,
      @ForAll boolean exported,
      @ForAll boolean windows) {
    StringBuilder text = new StringBuilder("# it's \"a comment\n\n");
    values.forEach(
        (name, value) ->
            text.append(exported ? "export " : "").append(name + " = " + quote(value) + " # x\n"));

    EnvFile file = EnvFile.parse(".env", text.toString().replace("\n", windows ? "\r\n" : "\n"));

    assertThat(file).isEqualTo(new EnvFile(values, List.of()));
  }

  @Property(seed = SEED)
  void noLineDisturbsThoseBeforeIt(@ForAll("text") String junk) {
    assertThat(EnvFile.parse(".env", "KEY=1\n" + junk).values()).containsEntry("KEY", "1");
  }

  @Example
  void bareValuesEndAtACommentAndBadLinesAreNamedByNumber() {
    EnvFile file =
        EnvFile.parse(".env", "A=a#b c  \nB=x #y\nC=\nD=#fff\nE='1\n\\n'\nF=\"hunter2\nG=C:\\new");

    assertThat(file.values())
        .isEqualTo(
            Map.of("A", "a#b c", "B", "x", "C", "", "D", "#fff", "E", "1\n\\n", "G", "C:\\new"));
    assertThat(file.problems())
        .singleElement()
        .asString()
        .contains(".env:7")
        .doesNotContain("hunt");
  }

  @Example
  void longValuesTakeNoStack() {
    String value = "a\\\" ".repeat(100_000);

    assertThat(EnvFile.parse(".env", "A=\"" + value + "\"\nB=" + value).values()).hasSize(2);
    assertThat(Variables.expandOption("x", "${A:-" + value + "}", Map.of())).isEqualTo(value);
  }

  @Property(seed = SEED)
  void aVariablesValueIsNeverExpanded(@ForAll("text") String value) {
    assertThat(Variables.expandOption("x", "<${UNSET:-${A}}>", Map.of("A", value)))
        .isEqualTo("<" + value + ">");
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
