package dev.patchbay.search;

import dev.patchbay.io.Background;
import dev.patchbay.io.Digests;
import dev.patchbay.io.RecentMap;
import dev.patchbay.store.Store;
import dev.patchbay.store.StoreException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The vectors of tools' texts. They are stored, so a text is embedded once and not at each start.
 */
final class ToolVectors implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration KEPT = Duration.ofDays(90);

  private record Key(String model, String text) {}

  private final Store store;
  private final Models models;
  private final Background thread = new Background("tool-embedding");
  private final Map<Key, Vector> known =
      Collections.synchronizedMap(new RecentMap<>(ToolFinder.REMEMBERED));

  ToolVectors(Store store, Models models) {
    this.store = store;
    this.models = models;
  }

  /** A text that takes too long to embed is {@link Ranker#UNKNOWN} until a later search. */
  double[] cosines(Embedder model, List<String> texts, Vector query) throws InterruptedException {
    List<Key> keys = texts.stream().map(text -> new Key(model.name(), text)).toList();
    if (!keys.stream().allMatch(known::containsKey)) {
      CompletableFuture<Void> done = new CompletableFuture<>();
      thread.run(() -> learn(model, keys, done));
      try {
        done.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        throw new EmbeddingException(
            String.valueOf(Objects.requireNonNull(e.getCause()).getMessage()));
      } catch (TimeoutException e) {
        // The work goes on.
      }
    }
    return keys.stream()
        .map(known::get)
        .mapToDouble(vector -> vector == null ? Ranker.UNKNOWN : vector.cosine(query))
        .toArray();
  }

  /** One batch is one chore, so that closing never waits for more. */
  private void learn(Embedder model, List<Key> keys, CompletableFuture<Void> done) {
    try {
      List<Key> missing =
          keys.stream()
              .filter(key -> !known.containsKey(key) && !recall(key))
              .limit(Embedder.BATCH)
              .toList();
      if (missing.isEmpty()) {
        done.complete(null);
        return;
      }
      List<Vector> vectors = models.embedInTurn(model, missing.stream().map(Key::text).toList());
      Map<Key, Vector> made = new HashMap<>();
      for (int i = 0; i < missing.size(); i++) {
        made.put(missing.get(i), vectors.get(i));
      }
      known.putAll(made);
      save(made);
      List<Key> rest = keys.subList(keys.indexOf(missing.get(missing.size() - 1)) + 1, keys.size());
      thread.run(() -> learn(model, rest, done));
    } catch (EmbeddingException | StoreException e) {
      done.completeExceptionally(e);
    }
  }

  private boolean recall(Key key) {
    List<Vector> stored =
        store.query(
            "SELECT vector FROM tool_vectors WHERE model = ? AND digest = ?",
            row -> new Vector(row.getBytes(1)),
            key.model,
            Digests.sha256(key.text));
    stored.forEach(vector -> known.put(key, vector));
    return !stored.isEmpty();
  }

  private void save(Map<Key, Vector> made) {
    long now = System.currentTimeMillis();
    store.change(
        "tool-vectors",
        sql -> {
          sql.update("DELETE FROM tool_vectors WHERE made_at < ?", now - KEPT.toMillis());
          sql.batch(
              "INSERT INTO tool_vectors (model, digest, made_at, vector) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
              made.entrySet(),
              entry ->
                  List.of(
                      entry.getKey().model,
                      Digests.sha256(entry.getKey().text),
                      now,
                      entry.getValue().bytes()));
        });
  }

  @Override
  public void close() {
    thread.close();
  }
}
