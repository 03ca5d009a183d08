package dev.patchbay.library;

import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of document, each with the endings of its files' names. */
public enum Format {
  MD("Markdown", "text/markdown", "md", "markdown", "mdx"),
  TXT("text", "text/plain", "txt", "text", "log", "rst", "adoc", ""),
  JSON("JSON", "application/json", "json", "jsonl", "ndjson", "jsonc"),
  XML("XML", "application/xml", "xml"),
  HTML("HTML", "text/html", "html", "htm", "xhtml"),
  CSV("CSV", "text/csv", "csv", "tsv"),
  PDF("PDF", "application/pdf", "pdf"),
  DOCX("Word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", "docx"),
  DOC("Word", "application/msword", "doc");

  final String label;
  final String mimeType;
  private final String endings;

  Format(String label, String mimeType, String... endings) {
    this.label = label;
    this.mimeType = mimeType;
    this.endings = "|" + String.join("|", endings) + "|";
  }

  static Format named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The hint tells how to add a text file with another ending. */
  static Format ofFile(String name, String hint) {
    int dot = name.lastIndexOf('.');
    String ending = dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(format -> format.endings.contains("|" + ending + "|"))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "The format ."
                        + ending
                        + " is not supported. Use Markdown, text, JSON, XML, HTML, CSV, PDF or Word, or "
                        + hint
                        + " if it is text."));
  }

  boolean isText() {
    return this != PDF && this != DOCX && this != DOC;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
