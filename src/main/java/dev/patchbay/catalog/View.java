package dev.patchbay.catalog;

import dev.patchbay.config.Glob;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The part of a catalog that some name patterns open: the tools and prompts that match, the pages
 * of those tools' apps, and the resources of each server that is opened as a whole. Each list is
 * serialised once, when first needed.
 */
public final class View {
  private final Catalog catalog;
  private final List<Glob> patterns;
  private final Set<String> wholeServers = new HashSet<>();
  private final Map<ListKind, Json> lists = new EnumMap<>(ListKind.class);

  View(Catalog catalog, List<Offer> offers, List<String> patterns) {
    this.catalog = catalog;
    this.patterns = patterns.stream().map(Glob::of).toList();
    offers.stream()
        .map(Offer::server)
        .filter(server -> allowsName(Names.everyNameOf(server)))
        .forEach(server -> wholeServers.add(server.name()));
  }

  public Json list(ListKind kind) {
    return lists.computeIfAbsent(
        kind, key -> Json.array(items(kind).stream().map(Shown::definition).toList()));
  }

  public List<Shown> items(ListKind kind) {
    return catalog.items(kind).stream()
        .filter(
            item ->
                wholeServers.contains(item.server())
                    || ((kind == ListKind.TOOLS || kind == ListKind.PROMPTS)
                        && allowsName(item.name())))
        .toList();
  }

  public boolean allowsName(String name) {
    return patterns.stream().anyMatch(pattern -> pattern.matches(name));
  }

  public boolean allowsNamed(Route route) {
    return wholeServers.contains(route.server()) || allowsName(route.name());
  }

  public boolean allowsResource(Route route, String shownUri) {
    return wholeServers.contains(route.server())
        || items(ListKind.TOOLS).stream()
            .anyMatch(
                tool ->
                    tool.server().equals(route.server())
                        && shownUri.equals(Apps.uriOf(tool.definition())));
  }

  public boolean showsAnythingOf(String server) {
    return wholeServers.contains(server)
        || Stream.of(ListKind.TOOLS, ListKind.PROMPTS)
            .flatMap(kind -> items(kind).stream())
            .anyMatch(item -> item.server().equals(server));
  }
}
