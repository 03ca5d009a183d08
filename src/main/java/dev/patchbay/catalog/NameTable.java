package dev.patchbay.catalog;

import dev.patchbay.config.Appearance.ToolOverride;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ListKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The merged tools or prompts. Servers claim names in their order, so that adding one renames
 * nothing, and a name is looked up, never split.
 */
final class NameTable {
  private static final ToolOverride AS_IT_IS = new ToolOverride(null, null);

  private final ListKind kind;
  private final int maxLength;
  private final Map<String, Route> routes = new HashMap<>();

  /** Names that work in a call without being listed. One that two items could mean is empty. */
  private final Map<String, Optional<Route>> aliases = new HashMap<>();

  final List<Shown> items = new ArrayList<>();

  NameTable(ListKind kind, List<Offer> offers, int maxLength, ResourceTable resources) {
    this.kind = kind;
    this.maxLength = maxLength;
    for (Offer offer : offers) {
      ServerConfig server = offer.server();
      List<Item> offered =
          offer.all(kind).stream().filter(item -> !offer.hides(kind, item)).toList();
      Map<String, Route> claimed = claimNames(server, offered);
      for (Item item : offered) {
        String name = Objects.requireNonNull(claimed.get(item.key())).name();
        Fields definition = Apps.withShownUri(item.definition(), server.name(), resources);
        items.add(
            new Shown(
                server.name(), name, reworded(definition, item, name, overrideOf(server, item))));
      }
      server.appearance().aliases().forEach(start -> addAliases(start, claimed));
      // An MCP App's page calls its server's tools by the names that the server gave them.
      if (offered.stream().anyMatch(item -> Apps.uriOf(item.definition()) != null)) {
        addAliases("", claimed);
      }
    }
  }

  private ToolOverride overrideOf(ServerConfig server, Item item) {
    return kind == ListKind.TOOLS
        ? server.appearance().overrides().getOrDefault(item.key(), AS_IT_IS)
        : AS_IT_IS;
  }

  private static Fields reworded(Fields definition, Item item, String name, ToolOverride override) {
    Fields named = name.equals(item.key()) ? definition : definition.with("name", name);
    return override.description() == null
        ? named
        : named.with("description", override.description());
  }

  /** A name that needs no change goes first, so that "a.b" never takes the place of "a_b". */
  private Map<String, Route> claimNames(ServerConfig server, List<Item> offered) {
    Map<String, Route> claimed = new HashMap<>();
    for (boolean unchanged : List.of(true, false)) {
      for (Item item : offered) {
        if (Names.clean(item.key()).equals(item.key()) == unchanged) {
          String chosen = overrideOf(server, item).name();
          String name =
              chosen != null
                  ? freeName(server, "", chosen)
                  : freeName(server, Names.prefixOf(server, kind), item.key());
          Route route = new Route(server.name(), item.key(), name, item.paramHeaders());
          routes.put(name, route);
          claimed.put(item.key(), route);
        }
      }
    }
    return claimed;
  }

  private String freeName(ServerConfig server, String wantedPrefix, String key) {
    Route rival = wantedPrefix.isEmpty() ? routes.get(Names.clean(key)) : null;
    String prefix =
        rival != null && !rival.server().equals(server.name()) ? server.name() : wantedPrefix;
    String name = Names.plain(prefix, key);
    String identity = server.name() + "/" + key;
    while (name.isEmpty() || name.length() > maxLength || routes.containsKey(name)) {
      name = Names.hashed(prefix, key, identity, maxLength);
      identity += "+";
    }
    return name;
  }

  private void addAliases(String start, Map<String, Route> claimed) {
    claimed.forEach(
        (key, route) ->
            aliases.merge(start + key, Optional.of(route), (first, second) -> Optional.empty()));
  }

  @Nullable Route find(String name) {
    Route route = routes.get(name);
    return route != null ? route : aliases.getOrDefault(name, Optional.empty()).orElse(null);
  }
}
