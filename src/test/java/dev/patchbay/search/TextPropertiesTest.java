package dev.patchbay.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TextPropertiesTest {
  private static final String SEED = "20200430";

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                " ", "\n\n", ". ", "。", "_", "-", "\"", "**", "e\u0301", "数据", "ｶﾞ", "😀", "½",
                "aB"),
            Arbitraries.strings().ofMaxLength(8),
            Arbitraries.strings().alpha().numeric().ofMaxLength(700))
        .list()
        .ofMaxSize(120)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = SEED, tries = 200)
  void passagesAreShortAndLeaveNothingOut(@ForAll("texts") String text) {
    List<String> passages = Chunker.split(text);

    assertThat(passages)
        .allMatch(passage -> passage.length() <= Chunker.LONGEST && text.contains(passage));
    String joined = String.join("", passages);
    int at = 0;
    for (int character : text.codePoints().filter(c -> !Character.isWhitespace(c)).toArray()) {
      at = joined.indexOf(character, at) + 1;
      assertThat(at).isPositive();
    }
  }

  @Property(seed = SEED, tries = 200)
  void aTextHasTheTermsThatItAsksForAndNoneIsSyntax(@ForAll("texts") String text) {
    List<String> asked = Terms.ofQuery(text);

    assertThat(Terms.texts(text).containsAll(asked)).isTrue();
    assertThat(asked).allMatch(term -> term.matches("[\\w\\P{ASCII}]+"));
  }

  @Property(seed = SEED, tries = 200)
  void aSnippetIsOneLineOfAnyText(@ForAll("texts") String text) {
    Query end = Query.of(text.substring(text.length() * 9 / 10));

    assertThat(Snippets.of(text, end).replace("**", "")).hasSizeLessThan(310).doesNotContain("\n");
  }
}
