package dev.patchbay.console;

import static org.assertj.core.api.Assertions.assertThat;

import gg.jte.output.StringOutput;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ProseTest {
  private static String shown(String markdown) {
    StringOutput html = new StringOutput();
    Prose.markdown(markdown).writeTo(html);
    return html.toString();
  }

  @Test
  void formattingStaysAndAnImageBecomesALink() {
    assertThat(shown("**a** ![chart](https://example.com/c.png)\n\n| x |\n|---|\n| 1 |"))
        .contains(
            "<strong>a</strong>",
            "href=\"https://example.com/c.png\"",
            ">Image: chart</a>",
            "<td>1</td>")
        .doesNotContain("<img");
  }

  @Test
  void textThatIsNestedTooDeeplyIsStillShown() {
    assertThat(shown("> ".repeat(20_000) + "deep")).contains("deep");
    assertThat(shown("*a ".repeat(10_000) + "deep" + " a*".repeat(10_000))).contains("deep");
  }

  @Property(seed = "8", tries = 300)
  void nothingRunsLoadsOrLeavesItsBox(@ForAll("pieces") List<String> pieces) {
    String html = shown(String.join("", pieces));

    assertThat(html)
        .doesNotContainPattern("(?i)<(script|img|svg|form|iframe|style|meta)")
        .doesNotContainPattern("(?i)<[^>]*\\s(on\\w+|hx-\\w+|data-\\w+|style|id|src)=\"")
        .doesNotContainPattern("(?i)href=\"\\s*(javascript|data):");
    assertThat(html.split("</div>", -1)).hasSameSizeAs(html.split("<div", -1));
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.of(
            "<script>",
            "</div>",
            "<div hx-post=/sign-out data-live=/x id=main ",
            ">",
            "<img src=//e.example ",
            "onerror=alert(1) ",
            "[a](javascript:alert(1))",
            "![a](data:text/html,x)",
            "<a href='JaVa\tscript:x'>",
            "<svg>",
            "<form>",
            "<style>",
            "<!--",
            "\n\n",
            "`",
            "\"",
            "<p style=color:red>")
        .list()
        .ofMaxSize(12);
  }
}
