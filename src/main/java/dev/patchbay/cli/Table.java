package dev.patchbay.cli;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints rows for a person, in aligned columns, or whole for a program. */
record Table(List<String> columns) {
  Table(String... columns) {
    this(List.of(columns));
  }

  /** A column that is empty in every row is left out. With no rows, the hint goes to stderr. */
  void print(List<Fields> rows, boolean asJson, String hintIfEmpty, Terminal terminal) {
    PrintWriter out = terminal.writer();
    if (asJson) {
      out.println(Json.array(rows));
    } else if (rows.isEmpty()) {
      System.err.println(hintIfEmpty);
    } else {
      out.println(String.join(System.lineSeparator(), lines(rows)));
    }
  }

  private List<String> lines(List<Fields> rows) {
    List<StringBuilder> lines =
        Stream.generate(StringBuilder::new).limit(rows.size() + 1L).toList();
    for (String column : columns) {
      List<String> cells =
          new ArrayList<>(rows.stream().map(row -> cell(row.get(column))).toList());
      if (cells.stream().allMatch(String::isEmpty)) {
        continue;
      }
      cells.add(0, column.replaceAll("(?<=[a-z0-9])(?=[A-Z])", " ").toUpperCase(Locale.ROOT));
      int width = cells.stream().mapToInt(String::length).max().orElseThrow() + 2;
      for (int i = 0; i < cells.size(); i++) {
        lines.get(i).append(cells.get(i)).append(" ".repeat(width - cells.get(i).length()));
      }
    }
    return lines.stream().map(line -> line.toString().stripTrailing()).toList();
  }

  private static String cell(@Nullable Json value) {
    if (value == null || value.equals(Literal.NULL)) {
      return "";
    }
    return value.isArray()
        ? value.elements().stream().map(Table::cell).collect(Collectors.joining(","))
        : Terminal.printable(value.plain());
  }
}
