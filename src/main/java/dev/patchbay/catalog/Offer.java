package dev.patchbay.catalog;

import dev.patchbay.config.Glob;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.ListKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one server lists, and what of it the operator hides. */
public final class Offer {
  private final ServerConfig server;
  private final Map<ListKind, List<Item>> lists;
  private final boolean hasResources;
  private final List<Glob> hidden;
  private final List<Glob> offeredTools;

  public Offer(ServerConfig server, Map<ListKind, List<Item>> lists, boolean hasResources) {
    this.server = server;
    this.lists = lists;
    this.hasResources = hasResources;
    this.offeredTools = server.appearance().onlyTools().stream().map(Glob::of).toList();
    this.hidden = server.appearance().hide().stream().map(Glob::of).toList();
  }

  ServerConfig server() {
    return server;
  }

  /** Whether it serves resources at all, which it may do without listing any. */
  boolean hasResources() {
    return hasResources;
  }

  List<Item> all(ListKind kind) {
    return lists.getOrDefault(kind, List.of());
  }

  /** Documents' titles are not among the lists that may be public. */
  Offer forStrangers() {
    if (server.source() != ServerConfig.Source.BUILT_IN) {
      return this;
    }
    Map<ListKind, List<Item>> rest = new HashMap<>(lists);
    rest.remove(ListKind.RESOURCES);
    return new Offer(server, rest, hasResources);
  }

  /** A pattern may match the server's own name for an item, the prefixed name, or a URI. */
  boolean hides(ListKind kind, Item item) {
    if (kind == ListKind.TOOLS
        && offeredTools.stream().noneMatch(glob -> glob.matches(item.key()))) {
      return true;
    }
    String name = item.definition().text("name");
    return !hidden.isEmpty()
        && (hides(item.key())
            || (name != null && (hides(name) || hides(Names.plain(server.prefix(), name)))));
  }

  boolean hides(String nameOrUri) {
    return hidden.stream().anyMatch(glob -> glob.matches(nameOrUri));
  }
}
