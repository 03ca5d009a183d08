package dev.patchbay.library;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Sql;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The history of a document that the viewer has been found to see. */
record Versions(Sql sql, Document document) {
  private static final int LISTED = 100;

  /** The latest ones, newest first. */
  List<Fields> history() throws SQLException {
    return sql.query(
        "SELECT number, created_at, attribution, change, metadata FROM document_versions WHERE document = ? ORDER BY number DESC LIMIT "
            + LISTED,
        Versions::describe,
        document.id());
  }

  private static Fields describe(ResultSet row) throws SQLException {
    Fields metadata = Json.parse(row.getString("metadata")).fields();
    Fields version =
        Fields.EMPTY
            .with("versionNumber", row.getLong("number"))
            .with("createdAt", Document.time(row.getLong("created_at")))
            .with("attribution", Json.parse(row.getString("attribution")))
            .with("contentDiff", Json.parse(row.getString("change")));
    if (metadata.has("model")) {
      version = version.with("createdByModel", metadata.fields("model"));
    }
    for (String name : List.of("changeSummary", "updateReason")) {
      String text = metadata.text(name);
      version = text == null ? version : version.with(name, text);
    }
    return version;
  }

  /** All that was said when it was made. */
  Json firstMetadata() throws SQLException {
    return sql.first(
            "SELECT metadata FROM document_versions WHERE document = ? AND number = 1",
            row -> Json.parse(row.getString(1)),
            document.id())
        .orElse(Fields.EMPTY);
  }

  String text(int number) throws SQLException {
    return content(
        number,
        row ->
            row.getString("body") != null
                ? row.getString("body")
                : new String(row.getBytes("original"), StandardCharsets.UTF_8));
  }

  byte[] original(int number) throws SQLException {
    return content(number, row -> row.getBytes("original"));
  }

  private <T> T content(int number, Sql.Row<T> reader) throws SQLException {
    return sql.first(
            "SELECT body, original FROM document_contents WHERE document = ? AND number = ?",
            reader,
            document.id(),
            number)
        .orElseThrow(
            () ->
                new Refusal(
                    "The document has no version "
                        + number
                        + ". Its versions are 1 to "
                        + document.version()
                        + "."));
  }
}
