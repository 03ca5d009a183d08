package dev.patchbay.library;

import dev.patchbay.search.Section;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Cuts Markdown at its headings, and leaves the text as it was written. */
final class Markdown {
  private static final int MAX_NESTING = 50;

  /** Only blocks are parsed. Each gets its source as its one child. */
  private static final Parser PARSER =
      Parser.builder()
          .includeSourceSpans(IncludeSourceSpans.BLOCKS)
          .maxOpenBlockParsers(MAX_NESTING)
          .inlineParserFactory(
              context -> (lines, block) -> block.appendChild(new Text(lines.getContent())))
          .build();

  private Markdown() {}

  static List<Section> sections(String text) {
    List<Section> sections = new ArrayList<>();
    int body = endOfFrontMatter(text);
    int start = 0;
    String heading = null;
    for (Node block = PARSER.parse(text.substring(body)).getFirstChild();
        block != null;
        block = block.getNext()) {
      if (block instanceof Heading) {
        int end = body + block.getSourceSpans().get(0).getInputIndex();
        sections.add(new Section(text.substring(start, end), null, heading));
        start = end;
        heading =
            block.getFirstChild() instanceof Text words
                ? Outline.heading(words.getLiteral())
                : null;
      }
    }
    sections.add(new Section(text.substring(start), null, heading));
    return sections;
  }

  /** Its last line would be taken for a heading. */
  private static int endOfFrontMatter(String text) {
    int close =
        text.startsWith("---\n") && !text.startsWith("---\n\n") ? text.indexOf("\n---\n") : -1;
    return close < 0 ? 0 : close + "\n---\n".length();
  }
}
