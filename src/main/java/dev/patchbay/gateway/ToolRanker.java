package dev.patchbay.gateway;

import dev.patchbay.catalog.Shown;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks the tools that fit a query. It is called off the event loop, and may block. */
public interface ToolRanker {
  /**
   * Best first.
   *
   * @param notice a sentence for the model, if the search was not all that it should be
   */
  record Ranking(List<Shown> tools, @Nullable String notice) {}

  Ranking rank(String query, List<Shown> tools, int limit) throws InterruptedException;
}
