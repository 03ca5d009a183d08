package dev.patchbay.gateway;

import dev.patchbay.catalog.Shown;
import dev.patchbay.catalog.View;
import dev.patchbay.config.Glob;
import dev.patchbay.io.Resources;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tools a client is shown while tool search is on, and which it can find. */
final class ShortList {
  static final String FIND = "patchbay_find_tools";
  static final String CALL = "patchbay_call_tool";

  private static final int LONGEST_SERVER_LIST = 1500;

  private ShortList() {}

  static Json of(View view, List<String> kept) {
    Fields own = Json.parse(Resources.text(ShortList.class, "tool-search.json")).fields();
    List<Fields> tools = new ArrayList<>();
    tools.add(namingServers(own.fields("find"), view));
    tools.add(own.fields("call"));
    others(view)
        .filter(tool -> Glob.anyMatches(kept, tool.name()))
        .forEach(tool -> tools.add(tool.definition()));
    return Json.array(tools);
  }

  /** A model searches only if it has some idea of what there is. */
  private static Fields namingServers(Fields find, View view) {
    String servers = others(view).map(Shown::server).distinct().collect(Collectors.joining(", "));
    return servers.isEmpty()
        ? find
        : find.with(
            "description",
            find.text("description") + " Servers: " + Texts.shorten(servers, LONGEST_SERVER_LIST));
  }

  static List<Shown> findable(View view) {
    return others(view).filter(ShortList::isForModels).toList();
  }

  private static Stream<Shown> others(View view) {
    return view.items(ListKind.TOOLS).stream()
        .filter(tool -> !tool.name().equals(FIND) && !tool.name().equals(CALL));
  }

  /** A client keeps from its model the tools that only an MCP App's page may call. */
  private static boolean isForModels(Shown tool) {
    Fields ui = tool.definition().fields("_meta").fields("ui");
    return !ui.has("visibility")
        || ui.elements("visibility").stream().anyMatch(viewer -> "model".equals(viewer.text()));
  }
}
