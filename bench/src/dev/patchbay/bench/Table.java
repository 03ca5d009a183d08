package dev.patchbay.bench;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** A Markdown table under its heading. */
final class Table {
  private final StringBuilder text = new StringBuilder();
  private final int headerLength;

  Table(String title, List<String> columns) {
    text.append("### ").append(title).append("\n\n");
    row(columns);
    row(Collections.nCopies(columns.size(), "---"));
    headerLength = text.length();
  }

  void row(List<?> cells) {
    text.append(
        cells.stream().map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |\n")));
  }

  /** Nothing, if there are no rows. */
  @Override
  public String toString() {
    return text.length() == headerLength ? "" : text + "\n";
  }
}
