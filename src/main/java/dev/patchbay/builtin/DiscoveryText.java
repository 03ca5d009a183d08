package dev.patchbay.builtin;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.function.Function;

/** The words for what a workspace has, in Markdown. */
final class DiscoveryText {
  private DiscoveryText() {}

  static String of(Fields reply) {
    List<Json> servers = reply.elements("servers");
    return Lines.paragraphs(
        reply.isTrue("refreshing")
            ? "The servers are being asked again in the background. This is what is known now."
            : "",
        section(
            "Servers",
            servers,
            server ->
                "**"
                    + server.text("name")
                    + "**"
                    + (server.isTrue("listed") ? "" : " - has not answered yet")),
        section("Built-in tools", reply.elements("builtinTools"), DiscoveryText::item),
        section("Tools", reply.elements("tools"), DiscoveryText::item),
        section("Prompts", reply.elements("prompts"), DiscoveryText::item),
        section("Resources", reply.elements("resources"), DiscoveryText::item),
        section("Resource templates", reply.elements("resourceTemplates"), DiscoveryText::item),
        section(
            "Instructions",
            servers.stream().filter(server -> server.fields().has("instructions")).toList(),
            server -> "**" + server.text("name") + "**\n" + server.text("instructions")));
  }

  private static String section(String title, List<Json> items, Function<Fields, String> describe) {
    return items.isEmpty()
        ? ""
        : "## " + title + " (" + items.size() + ")\n" + Lines.numbered(items, describe);
  }

  private static String item(Fields item) {
    return "**"
        + item.text("name")
        + "**"
        + (item.has("description") ? " - " + item.text("description") : "");
  }
}
