package dev.patchbay.catalog;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The merged tools or prompts. Servers claim names in their order, so that adding one renames
 * nothing, and a name is looked up, never split.
 */
final class NameTable {
  private final int maxLength;
  private final Map<String, Route> routes = new HashMap<>();
  private final Map<String, Route> appTools = new HashMap<>();
  private final Set<String> ambiguousAppTools = new HashSet<>();
  final Json list;

  NameTable(ListKind kind, List<Offer> offers, int maxLength, ResourceTable resources) {
    this.maxLength = maxLength;
    List<Fields> definitions = new ArrayList<>();
    for (Offer offer : offers) {
      List<Item> items = offer.all(kind).stream().filter(item -> !offer.hides(item)).toList();
      Map<String, String> names = claimNames(offer.server(), items);
      for (Item item : items) {
        Fields shown = Apps.withShownUri(item.definition(), offer.server().name(), resources);
        definitions.add(withName(shown, item, names.getOrDefault(item.key(), item.key())));
      }
      if (items.stream().anyMatch(item -> Apps.uriOf(item.definition()) != null)) {
        items.forEach(item -> addAppTool(offer.server(), item));
      }
    }
    this.list = Json.array(definitions);
  }

  private static Fields withName(Fields definition, Item item, String name) {
    return name.equals(item.key()) ? definition : definition.with("name", name);
  }

  /** A name that needs no change goes first, so that "a.b" never takes the place of "a_b". */
  private Map<String, String> claimNames(ServerConfig server, List<Item> items) {
    Map<String, String> names = new HashMap<>();
    for (boolean unchanged : List.of(true, false)) {
      for (Item item : items) {
        if (Names.clean(item.key()).equals(item.key()) == unchanged) {
          String name = freeName(server, item.key());
          routes.put(name, new Route(server.name(), item.key(), item.paramHeaders()));
          names.put(item.key(), name);
        }
      }
    }
    return names;
  }

  private String freeName(ServerConfig server, String key) {
    String prefix = server.prefix();
    String name = Names.plain(prefix, key);
    Route rival = routes.get(name);
    if (prefix.isEmpty() && rival != null && !rival.server().equals(server.name())) {
      prefix = server.name();
      name = Names.plain(prefix, key);
    }
    String identity = server.name() + "/" + key;
    while (name.isEmpty() || name.length() > maxLength || routes.containsKey(name)) {
      name = Names.hashed(prefix, key, identity, maxLength);
      identity += "+";
    }
    return name;
  }

  /** An MCP App's page calls its server's tools by the names that the server gave them. */
  private void addAppTool(ServerConfig server, Item item) {
    Route route = new Route(server.name(), item.key(), item.paramHeaders());
    if (appTools.put(item.key(), route) != null) {
      ambiguousAppTools.add(item.key());
    }
  }

  @Nullable Route find(String name) {
    Route route = routes.get(name);
    return route != null || ambiguousAppTools.contains(name) ? route : appTools.get(name);
  }
}
