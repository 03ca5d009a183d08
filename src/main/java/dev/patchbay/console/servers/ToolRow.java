package dev.patchbay.console.servers;

import dev.patchbay.catalog.Catalog;
import dev.patchbay.catalog.Item;
import dev.patchbay.catalog.Offer;
import dev.patchbay.catalog.Shown;
import dev.patchbay.config.Appearance;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.ListKind;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * One of a server's tools, with what the admin has made of it.
 *
 * @param key the server's own name for it
 * @param shownAs what clients call it, unless another server has that name; empty if it is hidden
 * @param switchable false where a pattern hides it, which no switch of its own can undo
 */
public record ToolRow(
    String key,
    String ownDescription,
    String shownAs,
    String newName,
    String newDescription,
    boolean switchable) {

  static List<ToolRow> of(ServerStatus server, int maxNameLength) {
    Catalog catalog =
        new Catalog(List.of(new Offer(server.config(), server.lists(), false)), maxNameLength);
    Map<String, String> names = new HashMap<>();
    for (Shown shown : catalog.whole().items(ListKind.TOOLS)) {
      names.put(
          Objects.requireNonNull(catalog.find(ListKind.TOOLS, shown.name())).key(), shown.name());
    }
    Appearance appearance = server.config().appearance();
    return server.items(ListKind.TOOLS).stream()
        .map(tool -> of(tool, names.getOrDefault(tool.key(), ""), appearance))
        .toList();
  }

  private static ToolRow of(Item tool, String shownAs, Appearance appearance) {
    Appearance.ToolOverride override =
        appearance.overrides().getOrDefault(tool.key(), new Appearance.ToolOverride(null, null));
    return new ToolRow(
        tool.key(),
        Objects.toString(tool.definition().text("description"), ""),
        shownAs,
        Objects.toString(override.name(), ""),
        Objects.toString(override.description(), ""),
        !shownAs.isEmpty() || appearance.hide().contains(tool.key()));
  }

  public String description() {
    return Texts.shorten(newDescription.isEmpty() ? ownDescription : newDescription, 600);
  }

  boolean mentions(String query) {
    return (key + " " + shownAs + " " + description())
        .toLowerCase(Locale.ROOT)
        .contains(query.strip().toLowerCase(Locale.ROOT));
  }
}
