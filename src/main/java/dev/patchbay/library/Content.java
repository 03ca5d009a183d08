package dev.patchbay.library;

import dev.patchbay.io.Digests;
import dev.patchbay.search.Section;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** One version of a document: the bytes as they came, their text, and its parts for the index. */
final class Content {
  static final int MAX_TEXT = 10 * 1024 * 1024;
  private static final int MAX_SECTIONS = 50_000;

  final Format format;
  final byte[] original;
  final String hash;

  /** A text format's source, or the words of a PDF or Word file. */
  final String text;

  final List<Section> sections;

  private Content(Format format, byte[] original, String text, List<Section> sections) {
    this.format = format;
    this.original = original;
    this.hash = Digests.sha256(original);
    this.text = text;
    this.sections = sections;
  }

  static Content ofText(Format format, String text) {
    return ofText(format, text.getBytes(StandardCharsets.UTF_8), text);
  }

  static Content ofText(Format format, byte[] original, String text) {
    if (text.length() > MAX_TEXT) {
      throw tooMuchText();
    }
    if (text.indexOf(0) >= 0) {
      throw new Refusal("It is not text, as it has NUL characters. Save it as UTF-8.");
    }
    String lines = text.replace("\r\n", "\n").replace('\r', '\n');
    List<Section> sections =
        switch (format) {
          case MD -> Markdown.sections(lines);
          case JSON -> List.of(new Section(JsonWords.of(lines), null, null));
          case HTML, XML -> Parsers.sections(format, lines.getBytes(StandardCharsets.UTF_8));
          default -> List.of(new Section(lines, null, null));
        };
    return new Content(format, original, text, withWords(format, sections));
  }

  static Content ofFile(Format format, byte[] original) {
    if (original.length == 0) {
      throw new Refusal("It is empty.");
    }
    if (format.isText()) {
      return ofText(format, original, Parsers.decode(original));
    }
    List<Section> sections = withWords(format, Parsers.sections(format, original));
    String text = sections.stream().map(Section::text).collect(Collectors.joining("\n\n"));
    return new Content(format, original, text, sections);
  }

  private static List<Section> withWords(Format format, List<Section> sections) {
    List<Section> kept = sections.stream().filter(section -> !section.text().isBlank()).toList();
    if (kept.isEmpty()) {
      throw new Refusal(
          format == Format.PDF
              ? "It has no text, so its pages are probably scanned images. Run OCR on it first."
              : "It has no text.");
    }
    if (kept.size() > MAX_SECTIONS) {
      throw new Refusal("It has more than " + MAX_SECTIONS + " pages and headings. Split it.");
    }
    return kept;
  }

  static Refusal tooMuchText() {
    return new Refusal(
        "Its text is too large: the limit is " + MAX_TEXT + " characters. Split it.");
  }

  boolean isUtf8() {
    return Arrays.equals(original, text.getBytes(StandardCharsets.UTF_8));
  }
}
