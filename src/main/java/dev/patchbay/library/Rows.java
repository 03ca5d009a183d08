package dev.patchbay.library;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.search.Index;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Writes a document's rows and its passages, in one transaction. It checks nobody's rights. */
record Rows(Sql sql, Index index) {
  /**
   * Where a document comes from.
   *
   * @param place a file's path or a resource's URI, or empty
   * @param feed empty but for a server's resource
   */
  record Origin(String source, String place, String feed) {}

  String insert(Viewer owner, Origin origin, Labels labels, Content content, Attribution by)
      throws SQLException {
    String id = UUID.randomUUID().toString();
    insert(id, owner, origin, labels, content, by);
    return id;
  }

  void insert(
      String id, Viewer owner, Origin origin, Labels labels, Content content, Attribution by)
      throws SQLException {
    long now = System.currentTimeMillis();
    sql.ensureWorkspace(owner.workspace());
    sql.update(
        "INSERT INTO documents (id, workspace, owner, feed, origin, source, format, created_at, updated_at, version, hash, size,"
            + " title, description, words, tags, category, visibility, parent) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        values(
            List.of(
                id,
                owner.workspace(),
                owner.user(),
                origin.feed,
                origin.place,
                origin.source,
                content.format.toString(),
                now,
                now,
                content.hash,
                content.original.length),
            labels,
            List.of()));
    addVersion(id, 1, now, content, by, Diff.counts(content.text.lines().count(), 0));
    addToIndex(id, owner.workspace(), labels, content);
  }

  /** The content becomes a new version, unless it is the latest one's. */
  void revise(Document old, String workspace, Labels labels, Content content, Attribution by)
      throws SQLException {
    long now = System.currentTimeMillis();
    int version = old.version();
    if (!content.hash.equals(old.hash())) {
      Diff diff = Diff.between(new Versions(sql, old).text(version), content.text);
      addVersion(old.id(), ++version, now, content, by, diff.summary());
    }
    sql.update(
        "UPDATE documents SET updated_at = ?, version = ?, hash = ?, size = ?, title = ?, description = ?, words = ?, tags = ?, category = ?, visibility = ?, parent = ? WHERE id = ?",
        values(
            List.of(now, version, content.hash, content.original.length),
            labels,
            List.of(old.id())));
    sql.update("DELETE FROM document_tags WHERE document = ?", old.id());
    index.remove(sql, old.id());
    addToIndex(old.id(), workspace, labels, content);
  }

  void delete(String id) throws SQLException {
    index.remove(sql, id);
    sql.update("DELETE FROM documents WHERE id = ?", id);
    sql.announce(Library.TOPIC);
  }

  private static Object[] values(List<Object> before, Labels labels, List<Object> after) {
    List<Object> values = new ArrayList<>(before);
    values.addAll(
        Arrays.asList(
            labels.title(),
            labels.description(),
            Labels.folded(labels.title() + "\n" + labels.description()),
            Json.arrayOfText(tagsOf(labels)).toString(),
            labels.category(),
            labels.visibility(),
            labels.parent()));
    values.addAll(after);
    return values.toArray();
  }

  private static List<String> tagsOf(Labels labels) {
    return Objects.requireNonNull(labels.tags());
  }

  private void addVersion(
      String id, int number, long now, Content content, Attribution by, Fields change)
      throws SQLException {
    sql.update(
        "INSERT INTO document_versions (document, number, created_at, model, provider, attribution, change, metadata) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        id,
        number,
        now,
        Labels.folded(by.model()),
        Labels.folded(by.provider()),
        by.summary().toString(),
        change.toString(),
        by.metadata().toString());
    sql.update(
        "INSERT INTO document_contents (document, number, body, original) VALUES (?, ?, ?, ?)",
        id,
        number,
        content.isUtf8() ? null : content.text,
        content.original);
  }

  private void addToIndex(String id, String workspace, Labels labels, Content content)
      throws SQLException {
    sql.batch(
        "INSERT INTO document_tags (document, tag) VALUES (?, ?) ON CONFLICT DO NOTHING",
        tagsOf(labels),
        tag -> List.of(id, Labels.folded(tag)));
    index.add(sql, workspace, id, Objects.requireNonNull(labels.title()), content.sections);
    sql.announce(Library.TOPIC);
  }
}
