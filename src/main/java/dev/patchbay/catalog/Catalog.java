package dev.patchbay.catalog;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.ListKind;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All servers' lists as one, at one moment. */
public final class Catalog {
  private final List<Offer> offers;
  private final int maxNameLength;
  private final ResourceTable resources;
  private final Map<ListKind, NameTable> named = new EnumMap<>(ListKind.class);
  private final View whole;
  private final Map<List<String>, View> restricted = new HashMap<>();
  private @Nullable View forStrangers;

  /** Where two servers want the same name or URI, the earlier one gets it. */
  public Catalog(List<Offer> offers, int maxNameLength) {
    this.offers = offers;
    this.maxNameLength = maxNameLength;
    this.resources = new ResourceTable(offers);
    this.whole = new View(this, offers, Identity.EVERY_TOOL);
  }

  public View whole() {
    return whole;
  }

  public View seenBy(Identity client) {
    if (client.isPublic()) {
      if (forStrangers == null) {
        forStrangers =
            new Catalog(offers.stream().map(Offer::forStrangers).toList(), maxNameLength).whole;
      }
      return forStrangers;
    }
    return client.isRestricted()
        ? restricted.computeIfAbsent(client.tools(), patterns -> new View(this, offers, patterns))
        : whole;
  }

  List<Shown> items(ListKind kind) {
    return switch (kind) {
      case TOOLS, PROMPTS -> names(kind).items;
      case RESOURCES -> resources.shownResources;
      case TEMPLATES -> resources.shownTemplates;
    };
  }

  /** The route of a tool or prompt. */
  public @Nullable Route find(ListKind kind, String name) {
    return names(kind).find(name);
  }

  public ResourceTable resources() {
    return resources;
  }

  private NameTable names(ListKind kind) {
    NameTable table = named.get(kind);
    if (table == null) {
      table = new NameTable(kind, offers, maxNameLength, resources);
      named.put(kind, table);
    }
    return table;
  }
}
