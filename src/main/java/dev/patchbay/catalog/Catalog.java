package dev.patchbay.catalog;

import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All servers' lists as one, at one moment. Each list is serialised once, when first needed. */
public final class Catalog {
  private final List<Offer> offers;
  private final int maxNameLength;
  private final ResourceTable resources;
  private final Map<ListKind, NameTable> named = new EnumMap<>(ListKind.class);

  /** Where two servers want the same name or URI, the earlier one gets it. */
  public Catalog(List<Offer> offers, int maxNameLength) {
    this.offers = offers;
    this.maxNameLength = maxNameLength;
    this.resources = new ResourceTable(offers);
  }

  public Json list(ListKind kind) {
    return switch (kind) {
      case TOOLS, PROMPTS -> names(kind).list;
      case RESOURCES -> resources.resourceList;
      case TEMPLATES -> resources.templateList;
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
