package dev.patchbay.catalog;

import dev.patchbay.config.Glob;
import dev.patchbay.config.ServerConfig;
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
 * of those tools' apps, and the resources of each server that is opened as a whole. A prompt about
 * a server goes with that server. Each list is serialised once, when first needed.
 */
public final class View {
  /** The key of {@code _meta} in which a built-in prompt names the server that it is about. */
  public static final String ABOUT = "dev.patchbay/server";

  private final Catalog catalog;
  private final List<Glob> patterns;
  private final Set<String> wholeServers = new HashSet<>();
  private final Set<String> builtIn = new HashSet<>();
  private final Map<ListKind, Json> lists = new EnumMap<>(ListKind.class);

  View(Catalog catalog, List<Offer> offers, List<String> patterns) {
    this.catalog = catalog;
    this.patterns = patterns.stream().map(Glob::of).toList();
    for (Offer offer : offers) {
      ServerConfig server = offer.server();
      if (allowsName(Names.everyNameOf(server))) {
        wholeServers.add(server.name());
      }
      if (server.source() == ServerConfig.Source.BUILT_IN) {
        builtIn.add(server.name());
      }
    }
  }

  public Json list(ListKind kind) {
    return lists.computeIfAbsent(
        kind, key -> Json.array(items(kind).stream().map(Shown::definition).toList()));
  }

  public List<Shown> items(ListKind kind) {
    return catalog.items(kind).stream().filter(item -> shows(kind, item)).toList();
  }

  private boolean shows(ListKind kind, Shown item) {
    String about =
        builtIn.contains(item.server()) ? item.definition().fields("_meta").text(ABOUT) : null;
    if (about != null) {
      return showsAnythingOf(about);
    }
    return wholeServers.contains(item.server())
        || ((kind == ListKind.TOOLS || kind == ListKind.PROMPTS) && allowsName(item.name()));
  }

  public boolean allowsName(String name) {
    return patterns.stream().anyMatch(pattern -> pattern.matches(name));
  }

  public boolean allowsNamed(Route route) {
    return builtIn.contains(route.server())
        ? named(route.server()).anyMatch(item -> item.name().equals(route.name()))
        : wholeServers.contains(route.server()) || allowsName(route.name());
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
    return wholeServers.contains(server) || named(server).findAny().isPresent();
  }

  /** The server's tools and prompts that are shown. */
  private Stream<Shown> named(String server) {
    return Stream.of(ListKind.TOOLS, ListKind.PROMPTS)
        .flatMap(
            kind ->
                catalog.items(kind).stream()
                    .filter(item -> item.server().equals(server) && shows(kind, item)));
  }
}
