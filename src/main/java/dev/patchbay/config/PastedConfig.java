package dev.patchbay.config;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The servers in the text of any client's config. No variable or file is looked up.
 *
 * @param entries the JSON of each in Patchbay's terms, by name
 * @param leftOut why each other entry was passed over
 */
public record PastedConfig(Map<String, String> entries, List<String> leftOut) {
  private static final String PLACE = "The config";

  /** A file of no client, in no project. */
  private static final Path NOWHERE = Path.of("pasted", "config");

  /** It may be JSON, YAML or TOML, and the whole file or only its servers. */
  public static PastedConfig read(String text) {
    Node root = parse(text.replace("\uFEFF", ""));
    if (MasterFile.is(root)) {
      throw new ConfigException(
          "That is Master MCP Server's config. Bring it in with 'patchbay import FILE'.");
    }
    Node servers =
        ServerBlocks.areIn(root)
            ? root.without("projects")
            : Node.object(PLACE, Map.of("mcpServers", root));
    if (!ServerBlocks.areIn(root)
        && (root.isEmpty()
            || root.members().values().stream().noneMatch(Node::isObject)
            || !root.at("command").isAbsent()
            || !root.at("url").isAbsent())) {
      throw new ConfigException(
          "There is no named server in that. Paste a block such as {\"mcpServers\": {\"NAME\": {...}}}.");
    }
    PastedConfig read = new PastedConfig(new LinkedHashMap<>(), new ArrayList<>());
    for (Entry entry :
        new ServerBlocks(new Section(servers, "the config"), NOWHERE, Map.of(), read.leftOut)
            .entries()) {
      try {
        read.entries.put(entry.name(), entry.canonical(new ArrayList<>()).node().toJson());
      } catch (ConfigException e) {
        read.leftOut.add(String.valueOf(e.getMessage()));
      }
    }
    return read;
  }

  private static Node parse(String text) {
    String start =
        text.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .findFirst()
            .orElse("{");
    Syntax syntax =
        start.matches("[{\"/].*")
            ? new JsonSyntax()
            : start.matches("\\[.*|[\\w.-]+ *=.*") ? new TomlSyntax() : new YamlSyntax();
    // A README often shows the members alone.
    String whole = start.startsWith("\"") ? "{" + text + "\n}" : text;
    return syntax.parse(PLACE, whole.getBytes(StandardCharsets.UTF_8));
  }
}
