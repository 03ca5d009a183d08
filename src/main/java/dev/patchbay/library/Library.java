package dev.patchbay.library;

import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.search.Found;
import dev.patchbay.search.Hit;
import dev.patchbay.search.Index;
import dev.patchbay.search.Scope;
import dev.patchbay.search.Section;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The documents of one store, as a viewer may read and change them. Every method blocks. */
public record Library(Store store, Index index) {
  public static final String TOPIC = "library";

  private static final int LISTED_CHILDREN = 100;
  private static final Map<String, String> ORDERS =
      Map.of(
          "date_desc",
          "d.created_at DESC",
          "date_asc",
          "d.created_at",
          "title",
          "d.words",
          "size",
          "d.size DESC");

  interface Edit<T> {
    T by(Editor editor) throws SQLException;
  }

  private interface Reading<T> {
    T of(Versions versions) throws SQLException;
  }

  public Fields list(Viewer viewer, Fields filters, String sort, long limit, long offset) {
    Condition wanted = Filters.narrow(viewer.seesStored(), filters);
    String order = ORDERS.get(Labels.oneOf("sort", sort, "date_desc", "date_asc", "title", "size"));
    String ordered = "ORDER BY " + order + ", d.id";
    // Picking the ids first spares all the others their joins.
    String ids =
        "SELECT d.id FROM documents d WHERE %s %s LIMIT %s OFFSET %s"
            .formatted(wanted.sql(), ordered, limit, offset);
    List<Document> page =
        documents(new Condition("d.id IN (" + ids + ")", wanted.values()), ordered);
    long total =
        store
            .query(
                "SELECT count(*) FROM documents d WHERE " + wanted.sql(),
                row -> row.getLong(1),
                wanted.values().toArray())
            .stream()
            .findFirst()
            .orElse(0L);
    return Fields.of("documents", Json.array(page.stream().map(Document::facts).toList()))
        .with("total", total)
        .with("limit", limit)
        .with("offset", offset);
  }

  /** Each result is a document's best passage, which is given whole on request. */
  public Fields search(
      Viewer viewer, String query, Fields filters, int limit, boolean withPassages) {
    Condition wanted = Filters.narrow(viewer.sees(), filters);
    Found<Hit> found =
        isEmpty()
            ? new Found<>(List.of(), null)
            : index.search(
                query,
                new Scope("SELECT d.id FROM documents d WHERE " + wanted.sql(), wanted.values()),
                limit);
    List<String> ids = found.hits().stream().map(Hit::source).toList();
    Map<String, Document> documents =
        ids.isEmpty()
            ? Map.of()
            : documents(wanted.and(Condition.among("d.id IN (%s)", ids)), "").stream()
                .collect(Collectors.toMap(Document::id, document -> document));
    List<Fields> results = new ArrayList<>();
    for (Hit hit : found.hits()) {
      Document document = documents.get(hit.source());
      if (document != null) {
        Fields result = document.facts().withDefaults(describe(hit));
        results.add(withPassages ? result.with("passage", hit.passage().text()) : result);
      }
    }
    Fields reply = Fields.of("results", Json.array(results)).with("total", results.size());
    return found.notice() == null ? reply : reply.with("note", found.notice());
  }

  private static Fields describe(Hit hit) {
    Json score = Json.parse(String.format(Locale.ROOT, "%.4f", hit.score()));
    Section place = hit.passage();
    Fields match =
        Fields.of("score", score).with("relevanceScore", score).with("snippet", hit.snippet());
    match = place.page() == null ? match : match.with("page", place.page());
    return place.heading() == null ? match : match.with("heading", place.heading());
  }

  public Fields get(Viewer viewer, String id, boolean withContent, boolean withVersions) {
    return read(
        viewer,
        id,
        versions -> {
          Document document = versions.document();
          Fields reply =
              document
                  .facts()
                  .with("contentHash", document.hash())
                  .with("readOnly", Document.isReadOnly(versions.sql(), viewer, id))
                  .with("aiMetadata", versions.firstMetadata())
                  .withDefaults(relatives(versions.sql(), viewer, document));
          if (withContent) {
            reply = reply.with("content", versions.text(document.version()));
          }
          return withVersions ? reply.with("versions", Json.array(versions.history())) : reply;
        });
  }

  private static Fields relatives(Sql sql, Viewer viewer, Document document) throws SQLException {
    List<Document> children =
        Document.where(
            sql,
            viewer.sees().and("d.parent = ?", document.id()),
            "ORDER BY d.created_at DESC LIMIT " + LISTED_CHILDREN);
    Fields relatives =
        Fields.of(
            "childDocumentIds", Json.arrayOfText(children.stream().map(Document::id).toList()));
    String parent = document.labels().parent();
    return parent != null && Document.exists(sql, viewer.sees().and("d.id = ?", parent))
        ? relatives.with("parentDocumentId", parent)
        : relatives;
  }

  /** Of the latest version, unless one is given. */
  public String text(Viewer viewer, String id, @Nullable Integer version) {
    return read(viewer, id, versions -> versions.text(orLatest(version, versions)));
  }

  public byte[] original(Viewer viewer, String id, @Nullable Integer version) {
    return read(viewer, id, versions -> versions.original(orLatest(version, versions)));
  }

  /** A unified diff. By default it leads to the latest version, from the one before. */
  public List<String> diff(Viewer viewer, String id, @Nullable Integer from, @Nullable Integer to) {
    return read(
        viewer,
        id,
        versions -> {
          int newer = orLatest(to, versions);
          int older = from != null ? from : Math.max(1, newer - 1);
          return Diff.between(versions.text(older), versions.text(newer))
              .unified("version " + older, "version " + newer);
        });
  }

  /**
   * Adds a file that was sent. The same name from the same user makes a new version. Gives its
   * {@code status} and its document, as do {@link #create} and {@link #update}.
   */
  public Fields upload(Viewer viewer, String fileName, byte[] bytes, Labels labels) {
    FileImport.checkSize(bytes.length);
    Content content = Content.ofFile(Format.ofFile(fileName, "end its name in .txt"), bytes);
    String place = "upload:" + Digests.sha256(viewer.user()) + "/" + fileName;
    return change(viewer, editor -> editor.addFile(fileName, place, labels, content)).report();
  }

  /** Takes the arguments of the tool, for a document from the API. */
  public Fields create(Viewer viewer, Fields arguments) {
    return change(viewer, new Submission(viewer, arguments).asNew("api")).report();
  }

  public Fields update(Viewer viewer, String id, Fields arguments) {
    return change(viewer, new Submission(viewer, arguments).asChangeTo(id)).report();
  }

  /**
   * Makes an earlier version's content the latest, and gives the number that the latest now has.
   */
  public int restore(Viewer viewer, String id, int version) {
    return change(viewer, editor -> editor.restore(id, version)).document().version();
  }

  /** Removes all of them with their histories, or none. Gives their titles. */
  public List<String> remove(Viewer viewer, boolean isAdmin, List<String> ids) {
    return change(
        viewer,
        editor -> {
          List<String> titles = new ArrayList<>();
          for (String id : new LinkedHashSet<>(ids)) {
            titles.add(editor.remove(id, isAdmin).title());
          }
          return titles;
        });
  }

  public boolean isEmpty() {
    return store.query("SELECT 1 FROM documents LIMIT 1", row -> true).isEmpty();
  }

  <T> T change(Viewer viewer, Edit<T> edit) {
    return store.write(
        Index.SUBJECT, sql -> edit.by(new Editor(sql, new Rows(sql, index), viewer)));
  }

  List<Document> documents(Condition condition, String rest) {
    return store.read(List.of(), sql -> Document.where(sql, condition, rest));
  }

  private <T> T read(Viewer viewer, String id, Reading<T> reading) {
    return store
        .<Optional<T>>read(
            Optional.empty(),
            sql -> Optional.of(reading.of(new Versions(sql, Document.seenBy(sql, viewer, id)))))
        .orElseThrow(() -> Document.unknown(id));
  }

  private static int orLatest(@Nullable Integer version, Versions versions) {
    return version != null ? version : versions.document().version();
  }
}
