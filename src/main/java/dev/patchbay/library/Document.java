package dev.patchbay.library;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A document as it now is, without its content.
 *
 * @param facts what any list says of it, in the words of the plugged.in App
 */
record Document(
    String id, String owner, Format format, int version, String hash, Labels labels, Fields facts) {
  static final String URI_PREFIX = "pluggedin://documents/";

  private static final String SELECT =
      "SELECT d.*, first.attribution AS author, last.attribution AS editor FROM documents d"
          + " JOIN document_versions first ON first.document = d.id AND first.number = 1"
          + " JOIN document_versions last ON last.document = d.id AND last.number = d.version WHERE ";

  /** The rest of the statement orders or limits them. */
  static List<Document> where(Sql sql, Condition condition, String rest) throws SQLException {
    return sql.query(
        SELECT + condition.sql() + " " + rest, Document::read, condition.values().toArray());
  }

  private static Optional<Document> first(Sql sql, Condition condition) throws SQLException {
    return where(sql, condition, "LIMIT 1").stream().findFirst();
  }

  /** Much cheaper than {@link #first}. */
  static boolean exists(Sql sql, Condition condition) throws SQLException {
    return sql.first(
            "SELECT 1 FROM documents d WHERE " + condition.sql() + " LIMIT 1",
            row -> true,
            condition.values().toArray())
        .isPresent();
  }

  static boolean isReadOnly(Sql sql, Viewer viewer, String id) throws SQLException {
    return !exists(sql, viewer.changes().and("d.id = ?", id));
  }

  /** As {@link #first}, where there is seldom one. */
  static Optional<Document> ifAny(Sql sql, Condition condition) throws SQLException {
    return exists(sql, condition) ? first(sql, condition) : Optional.empty();
  }

  /** One that may not be seen is refused in the same words as one that does not exist. */
  static Document seenBy(Sql sql, Viewer viewer, String id) throws SQLException {
    return first(sql, viewer.sees().and("d.id = ?", id)).orElseThrow(() -> unknown(id));
  }

  static Refusal unknown(String id) {
    return Refusal.notFound(
        "There is no document "
            + Texts.shorten(id, 100)
            + ". Use an ID that a list or a search shows.");
  }

  private static Document read(ResultSet row) throws SQLException {
    String id = row.getString("id");
    Format format = Format.named(row.getString("format"));
    Json tags = Json.parse(row.getString("tags"));
    int version = row.getInt("version");
    Labels labels =
        new Labels(
            row.getString("title"),
            row.getString("description"),
            Labels.texts(tags.elements()),
            row.getString("category"),
            row.getString("visibility"),
            row.getString("parent"));
    Fields facts = Fields.EMPTY;
    for (String column :
        List.of("id", "title", "description", "source", "category", "visibility", "format")) {
      facts = facts.with(column, row.getString(column));
    }
    facts =
        facts
            .with("tags", tags)
            .with("mimeType", format.mimeType)
            .with("fileSize", row.getLong("size"))
            .with("version", version)
            .with("createdAt", time(row.getLong("created_at")))
            .with("updatedAt", time(row.getLong("updated_at")))
            .with("attribution", Json.parse(row.getString("author")))
            .withDefaults(place(id, row.getString("feed"), row.getString("origin")));
    return new Document(
        id,
        row.getString("owner"),
        format,
        version,
        row.getString("hash"),
        labels,
        version == 1 ? facts : facts.with("updatedBy", Json.parse(row.getString("editor"))));
  }

  /** A file's folder is the operator's business. */
  private static Fields place(String id, String feed, String origin) {
    if (!feed.isEmpty()) {
      return Fields.of("uri", origin).with("server", Feed.serverOf(feed));
    }
    Fields place = Fields.of("uri", URI_PREFIX + id);
    return origin.isEmpty()
        ? place
        : place.with("fileName", origin.replaceFirst("(?s).*[/\\\\]", ""));
  }

  static String time(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }

  String title() {
    return Objects.requireNonNull(labels.title());
  }
}
