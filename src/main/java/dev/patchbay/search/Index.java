package dev.patchbay.search;

import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** The passages of sources, such as documents. */
public final class Index implements AutoCloseable {
  public Index(Store store, Models models) {}

  public void put(Sql sql, String workspace, String source, String title, List<Section> sections)
      throws SQLException {}

  public void remove(Sql sql, String source) throws SQLException {}

  public Found<Hit> search(String query, Scope scope, int limit) {
    throw new UnsupportedOperationException();
  }

  public void embedInBackground() {}

  public void awaitEmbedded(String source, Consumer<Progress> onProgress)
      throws InterruptedException {}

  public void embedAll(Consumer<Progress> onProgress) throws InterruptedException {}

  @Override
  public void close() {}
}
