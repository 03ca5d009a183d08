package dev.patchbay.gateway;

import dev.patchbay.catalog.Item;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Profile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of servers from before this process. It is asked on the event loop. */
public interface Memory {
  Memory NONE = new Memory() {};

  /** A server's handshake, and the pages of those of its lists that it has given. */
  record Snapshot(Profile profile, Map<ListKind, List<Json>> pages) {}

  default @Nullable Snapshot recall(String workspace, ServerConfig server) {
    return null;
  }

  default void remember(String workspace, ServerConfig server, Snapshot snapshot) {}

  /** Whether a pinned server may offer the tool as it is now defined. */
  default boolean isApproved(String workspace, ServerConfig server, Item tool) {
    return true;
  }
}
