package dev.patchbay.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.difflib.patch.PatchFailedException;
import dev.patchbay.search.Section;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ContentTest {
  @Provide
  Arbitrary<String> markdown() {
    return Arbitraries.of(
            "# ",
            "#",
            "\n",
            "\n\n",
            "---\n",
            "===\n",
            "```\n",
            "> ",
            "- ",
            "    ",
            "\t",
            "word",
            "é",
            "日本",
            "😀",
            "[a]: b\n",
            "<div>",
            "\033[31m",
            "~{")
        .list()
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "7", tries = 500)
  void sectionsOfMarkdownAddUpToItsText(@ForAll("markdown") String text) {
    assertThat(Markdown.sections(text).stream().map(Section::text).collect(Collectors.joining()))
        .isEqualTo(text);
  }

  @Property(seed = "7", tries = 500)
  void utf8IsNeverTakenForAnotherEncoding(@ForAll("markdown") String text) {
    assertThat(Parsers.decode(("a" + text).getBytes(UTF_8))).isEqualTo("a" + text);
  }

  @Example
  void aByteOrderMarkIsNoPartOfTheText() {
    assertThat(Parsers.decode("\uFEFFcafé".getBytes(UTF_8))).isEqualTo("café");
  }

  @Example
  void deepNestingIsJustText() {
    String text = "# " + "*a [".repeat(100_000) + "\n" + "> - ".repeat(100_000);

    assertThat(Content.ofText(Format.MD, text).sections).hasSize(1);
  }

  @Example
  void aDiffTooLongToShortenIsStillRight() throws PatchFailedException {
    List<String> before = IntStream.range(0, 20_000).mapToObj(i -> "line " + i).toList();
    List<String> after =
        IntStream.range(0, 20_000)
            .mapToObj(i -> (i % 2 == 1 && i < 15_000 ? "row " : "line ") + i)
            .toList();

    Diff diff = Diff.between(String.join("\n", before), String.join("\n", after));

    assertThat(diff.patch().getDeltas()).hasSize(1);
    assertThat(diff.patch().applyTo(before)).isEqualTo(after);
  }
}
