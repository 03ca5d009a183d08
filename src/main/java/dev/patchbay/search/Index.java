package dev.patchbay.search;

import dev.patchbay.io.StreamPipes;
import dev.patchbay.io.Texts;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The passages of sources, such as documents. They are found by keywords as soon as they are
 * committed, and by meaning once they are embedded. Methods block, but for {@link
 * #embedInBackground}.
 */
public final class Index implements AutoCloseable {
  /** Every write that changes passages is on this subject, so that their ids commit in order. */
  public static final String SUBJECT = "passages";

  private static final int REBUILT_AT_ONCE = 500;
  private static final String LAST_ID = "last_passage";
  private static final int LONGEST_LABEL = 300;

  private final Store store;
  private final Models models;
  private final Retriever retriever;
  private final Embedding embedding;

  public Index(Store store, Models models) {
    this.store = store;
    this.models = models;
    this.retriever = Retriever.of(store.dialect());
    this.embedding = new Embedding(store, models, retriever);
  }

  /** The source must be new, or removed. It goes when its workspace does. */
  public void add(Sql sql, String workspace, String source, String title, List<Section> sections)
      throws SQLException {
    String label = Texts.shorten(title, LONGEST_LABEL);
    long first = lastId(sql) + 1;
    List<Passage> passages = new ArrayList<>();
    for (Section piece : cut(sections)) {
      passages.add(new Passage(first + passages.size(), source, label, piece));
    }
    long last = first + passages.size() - 1;
    sql.set(LAST_ID, Long.toString(last));
    sql.ensureWorkspace(workspace);
    sql.update(
        "INSERT INTO search_sources (id, workspace, title, first_id, last_id) VALUES (?, ?, ?, ?, ?)",
        source,
        workspace,
        label,
        first,
        last);
    sql.batch(
        "INSERT INTO passages (id, source, page, heading, body) VALUES (?, ?, ?, ?, ?)",
        passages,
        passage -> {
          Section piece = passage.section();
          return Arrays.asList(passage.id(), source, piece.page(), piece.heading(), piece.text());
        });
    retriever.addTerms(sql, passages);
  }

  /** Indexes the passages and vectors that were copied from another kind of database. */
  public static void rebuild(Sql sql) throws SQLException {
    Retriever retriever = Retriever.of(sql.dialect());
    String next = "SELECT id FROM passages WHERE id > ? ORDER BY id LIMIT " + REBUILT_AT_ONCE;
    List<Long> ids = sql.query(next, row -> row.getLong(1), 0);
    while (!ids.isEmpty()) {
      retriever.addTerms(sql, Passage.load(sql, ids));
      ids = sql.query(next, row -> row.getLong(1), ids.get(ids.size() - 1));
    }
    for (String model :
        sql.query("SELECT DISTINCT model FROM passage_vectors", row -> row.getString(1))) {
      retriever.expectVectors(sql, model, new StoredVectors(sql, model).size());
    }
  }

  /** A source with no text gets one empty passage, to be found by its title. */
  private static List<Section> cut(List<Section> sections) {
    List<Section> pieces = new ArrayList<>();
    for (Section section : sections) {
      String heading =
          section.heading() == null ? null : Texts.shorten(section.heading(), LONGEST_LABEL);
      String text = section.text().isBlank() && heading != null ? heading : section.text();
      Chunker.split(text).forEach(piece -> pieces.add(new Section(piece, section.page(), heading)));
    }
    return pieces.isEmpty() ? List.of(new Section("", null, null)) : pieces;
  }

  static long lastId(Sql sql) throws SQLException {
    return sql.setting(LAST_ID).map(Long::parseLong).orElse(0L);
  }

  public void remove(Sql sql, String source) throws SQLException {
    sql.update("DELETE FROM search_sources WHERE id = ?", source);
  }

  /** The best passage of each of the best sources in the scope. */
  public Found<Hit> search(String text, Scope scope, int limit) {
    Query query = Query.of(text);
    Embedder model = models.current();
    String notice = catchUp(model);
    if (query.terms().isEmpty()) {
      return new Found<>(List.of(), notice);
    }
    CompletableFuture<Optional<Vector>> meaning =
        CompletableFuture.supplyAsync(
            () -> meaningOf(query, model), task -> StreamPipes.daemon("query", task).start());
    Search search = new Search(retriever, query, scope, limit);
    read(search::gatherByKeywords);
    try {
      meaning
          .join()
          .ifPresent(vector -> read(sql -> search.gatherByMeaning(sql, model.name(), vector)));
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof EmbeddingException cause)) {
        throw e.getCause() instanceof StoreException failure ? failure : e;
      }
      notice = Found.keywordsOnly(cause.getMessage());
    }
    return new Found<>(
        store.read(List.of(), sql -> search.hits(sql, model.minSimilarity())), notice);
  }

  /** With nothing to compare it to, the model is not asked. */
  private Optional<Vector> meaningOf(Query query, Embedder model) {
    int size = store.read(0, sql -> new StoredVectors(sql, model.name()).size());
    if (size == 0 || !model.understands(query.text())) {
      return Optional.empty();
    }
    Vector vector = model.embed(List.of(query.text())).get(0);
    vector.requireSize(size);
    return Optional.of(vector);
  }

  /** Each step has its own turn, so that none keeps a connection while the model works. */
  private void read(Store.Change step) {
    store.read(
        false,
        sql -> {
          step.run(sql);
          return true;
        });
  }

  /** Takes up any embedding that is left, as after a change of model, and says so. */
  private @Nullable String catchUp(Embedder model) {
    if (!store.read(false, sql -> Leases.anyWait(sql, model.name()))) {
      return null;
    }
    String problem = embedding.problem();
    embedding.wake();
    return problem == null ? Found.UNFINISHED : Found.keywordsOnly(problem);
  }

  /** Embeds whatever waits, on one core. With nothing to embed, no model is loaded. */
  public void embedInBackground() {
    embedding.wake();
  }

  /** Waits for the background to reach the source. Throws {@link EmbeddingException}. */
  public void awaitEmbedded(String source, Consumer<Progress> onProgress)
      throws InterruptedException {
    for (long[] ids :
        store.query(
            "SELECT first_id, last_id FROM search_sources WHERE id = ?",
            row -> new long[] {row.getLong(1), row.getLong(2)},
            source)) {
      embedding.await(ids[0], ids[1], onProgress);
    }
  }

  /** Embeds whatever waits, on every core. Throws {@link EmbeddingException}. */
  public void embedAll(Consumer<Progress> onProgress) throws InterruptedException {
    embedding.finish(store.read(0L, Index::lastId), onProgress);
  }

  @Override
  public void close() {
    embedding.close();
  }
}
