package dev.patchbay.gateway;

import dev.patchbay.catalog.Item;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Profile;
import dev.patchbay.upstream.Health;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One of a workspace's servers as it is now, for whoever runs it.
 *
 * @param profile what it last said of itself; null if it has never been reached
 * @param lists all that it offers, by its own names, hidden and withheld items too
 */
public record ServerStatus(
    ServerConfig config,
    Health health,
    @Nullable Profile profile,
    Map<ListKind, List<Item>> lists) {
  public List<Item> items(ListKind kind) {
    return lists.getOrDefault(kind, List.of());
  }
}
