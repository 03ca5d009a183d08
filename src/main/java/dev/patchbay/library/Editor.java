package dev.patchbay.library;

import dev.patchbay.library.Saved.Outcome;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One viewer's changes, in one transaction. No other writer runs beside it, so each change starts
 * from the latest version, and two at once lose nothing.
 */
record Editor(Sql sql, Rows rows, Viewer viewer) {
  /**
   * Adds a document, unless its file was added before, or its bytes are there already.
   *
   * @param defaults for the labels that are not given, if the document is new
   */
  Saved add(Rows.Origin origin, Labels given, Labels defaults, Content content, Attribution by)
      throws SQLException {
    Optional<Document> earlier =
        origin.place().isEmpty()
            ? Optional.empty()
            : fromFile(sql, viewer, origin.place(), content.format);
    if (earlier.isPresent()) {
      return revise(earlier.get(), given, content, by);
    }
    Optional<Document> twin = Document.ifAny(sql, viewer.changes().and("d.hash = ?", content.hash));
    if (twin.isPresent()) {
      return new Saved(Outcome.DUPLICATE, twin.get());
    }
    if (given.parent() != null) {
      checkParent(given.parent(), "");
    }
    String id = rows.insert(viewer, origin, given.over(defaults), content, by);
    return new Saved(Outcome.ADDED, Document.seenBy(sql, viewer, id));
  }

  Saved addFile(String name, String place, Labels given, Content content) throws SQLException {
    return add(
        new Rows.Origin("upload", place, ""),
        given,
        Labels.initial(name, "workspace"),
        content,
        Attribution.of(viewer, "Added from " + name));
  }

  static Optional<Document> fromFile(Sql sql, Viewer viewer, String path, Format format)
      throws SQLException {
    return Document.ifAny(
        sql,
        viewer
            .changes()
            .and("d.origin <> '' AND d.origin = ? AND d.format = ?", path, format.toString()));
  }

  Saved edit(String id, UnaryOperator<String> change, Labels given, Attribution by)
      throws SQLException {
    Document old = changeable(id);
    if (!old.format().isText()) {
      throw new Refusal(
          "The document is a "
              + old.format().label
              + " file, which cannot be edited here. Create a new document with it as the parent.");
    }
    String text = change.apply(new Versions(sql, old).text(old.version()));
    return revise(old, given, Content.ofText(old.format(), text), by);
  }

  Saved restore(String id, int number) throws SQLException {
    Document old = changeable(id);
    Versions versions = new Versions(sql, old);
    byte[] original = versions.original(number);
    Content content =
        old.format().isText()
            ? Content.ofText(old.format(), original, versions.text(number))
            : Content.ofFile(old.format(), original);
    return revise(old, Labels.NONE, content, Attribution.of(viewer, "Restored version " + number));
  }

  /** An edit can be undone, and this cannot. */
  Document remove(String id, boolean isAdmin) throws SQLException {
    Document document = changeable(id);
    if (!isAdmin && !document.owner().equals(viewer.user())) {
      throw Refusal.notAllowed(
          "Only whoever added a document, or an admin of its workspace, may delete it.");
    }
    rows.delete(id);
    return document;
  }

  private Saved revise(Document old, Labels given, Content content, Attribution by)
      throws SQLException {
    Labels labels = given.over(old.labels());
    if (content.hash.equals(old.hash()) && labels.equals(old.labels())) {
      return new Saved(Outcome.UNCHANGED, old);
    }
    if (!Objects.equals(labels.visibility(), old.labels().visibility())
        && !old.owner().equals(viewer.user())) {
      throw Refusal.notAllowed(
          "Only the document's owner, " + old.owner() + ", may change its visibility.");
    }
    if (given.parent() != null) {
      checkParent(given.parent(), old.id());
    }
    rows.revise(old, viewer.workspace(), labels, content, by);
    return new Saved(Outcome.UPDATED, Document.seenBy(sql, viewer, old.id()));
  }

  private Document changeable(String id) throws SQLException {
    Document document = Document.seenBy(sql, viewer, id);
    if (Document.isReadOnly(sql, viewer, id)) {
      throw Refusal.notAllowed(
          "The document belongs to another workspace or to a server, and is read-only here. Create a new document instead.");
    }
    return document;
  }

  private void checkParent(String parent, String child) throws SQLException {
    if (!Document.exists(sql, viewer.seesStored().and("d.id = ?", parent))) {
      throw Document.unknown(parent);
    }
    String lineage =
        "WITH RECURSIVE line (id) AS (SELECT id FROM documents WHERE id = ? UNION SELECT d.parent FROM documents d JOIN line ON d.id = line.id) SELECT 1 FROM line WHERE id = ?";
    if (sql.first(lineage, row -> true, parent, child).isPresent()) {
      throw new Refusal("A document cannot descend from itself. Choose another parent.");
    }
  }
}
