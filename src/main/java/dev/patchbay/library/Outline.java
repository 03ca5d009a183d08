package dev.patchbay.library;

import dev.patchbay.io.Texts;
import dev.patchbay.search.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/** Gathers the XHTML that a parser gives into a section for each page and heading. */
final class Outline extends DefaultHandler {
  private static final int LONGEST_HEADING = 200;
  private static final Set<String> HEADINGS = Set.of("h1", "h2", "h3", "h4", "h5", "h6");
  private static final Set<String> BLOCKS =
      Set.of("p", "div", "br", "li", "tr", "title", "dt", "dd", "pre");

  private final boolean paged;
  private final List<Section> sections = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private @Nullable Integer page;
  private @Nullable String heading;
  private long length;

  Outline(boolean paged) {
    this.paged = paged;
  }

  static @Nullable String heading(String words) {
    return words.isBlank()
        ? null
        : Texts.shorten(words.strip().replaceAll("\\s+", " "), LONGEST_HEADING);
  }

  List<Section> sections() {
    endSection();
    return sections;
  }

  @Override
  public void startElement(String uri, String name, String qualified, Attributes attributes) {
    if (Thread.currentThread().isInterrupted()) {
      throw new Refusal("Reading it was stopped.");
    }
    if (paged && "page".equals(attributes.getValue("class"))) {
      endSection();
      page = page == null ? 1 : page + 1;
    } else if (HEADINGS.contains(name)) {
      endSection();
    }
  }

  @Override
  public void endElement(String uri, String name, String qualified) {
    if (HEADINGS.contains(name)) {
      heading = heading(text.toString());
    }
    if (HEADINGS.contains(name) || BLOCKS.contains(name)) {
      text.append('\n');
    } else if (name.equals("td") || name.equals("th")) {
      text.append('\t');
    }
  }

  @Override
  public void characters(char[] chars, int start, int count) {
    length += count;
    if (length > Content.MAX_TEXT) {
      throw Content.tooMuchText();
    }
    text.append(chars, start, count);
  }

  @Override
  public void ignorableWhitespace(char[] chars, int start, int count) {
    characters(chars, start, count);
  }

  private void endSection() {
    String tidy =
        text.toString()
            .replace('\0', ' ')
            .lines()
            .map(String::strip)
            .collect(Collectors.joining("\n"));
    sections.add(new Section(tidy.replaceAll("\n{3,}", "\n\n").strip(), page, heading));
    text.setLength(0);
  }
}
