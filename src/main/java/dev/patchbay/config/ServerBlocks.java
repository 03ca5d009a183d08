package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonToken;
import dev.patchbay.config.ClientEntry.Client;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the servers of one workspace, under whichever keys the file's client keeps them. */
final class ServerBlocks {
  private static final List<String> KEYS =
      List.of("mcpServers", "servers", "mcp.servers", "mcp_servers", "context_servers");

  /** A file in one of these belongs to the project above it. */
  private static final Set<String> CLIENT_FOLDERS =
      Set.of(".vscode", ".cursor", ".gemini", ".zed", ".codex", ".roo");

  private static final Set<String> GOOSE_OWN_TYPES =
      Set.of("builtin", "platform", "frontend", "inline_python");

  private final Section root;
  private final String fileName;
  private final Path folder;
  private final boolean inProject;
  private final Map<String, String> environment;
  private final List<String> warnings;
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  ServerBlocks(Section root, Path file, Map<String, String> environment, List<String> warnings) {
    this.root = root;
    this.fileName = String.valueOf(file.getFileName());
    this.folder = workspaceFolder(file);
    this.inProject =
        (fileName.equals(".mcp.json") || !folder.equals(file.getParent()))
            && !folder.toString().equals(Variables.userHome(environment));
    this.environment = environment;
    this.warnings = warnings;
  }

  static Path workspaceFolder(Path file) {
    Path own = Objects.requireNonNullElse(file.getParent(), file);
    if (own.endsWith(".continue/mcpServers")) {
      return own.resolve("../..").normalize();
    }
    return CLIENT_FOLDERS.contains(String.valueOf(own.getFileName()))
        ? Objects.requireNonNull(own.getParent())
        : own;
  }

  static boolean areIn(Node root) {
    return hasUsualKey(root) || isGoose(root);
  }

  /** Gemini CLI has "extensions" too, which are no servers. */
  static boolean isGoose(Node root) {
    return !hasUsualKey(root)
        && root.at("extensions").members().values().stream().anyMatch(Node::isObject);
  }

  private static boolean hasUsualKey(Node root) {
    return KEYS.stream().anyMatch(root.members()::containsKey)
        || root.at("mcp").at("servers").isObject();
  }

  List<Entry> entries() {
    for (String key : KEYS) {
      add(key, root.value(key), translation(key), folder);
    }
    add("mcp.servers", root.node().at("mcp").at("servers"), translation("mcp.servers"), folder);
    if (isGoose(root.node())) {
      add("extensions", root.value("extensions"), translation("extensions"), folder);
    }
    return switchedAsIn(addCurrentProject());
  }

  /** Only the servers that Claude Code keeps for one project. */
  List<Entry> entriesOf(Node project, Path path) {
    addProject(project, path);
    return switchedAsIn(project);
  }

  private List<Entry> switchedAsIn(Node project) {
    return entries.values().stream()
        .map(entry -> isSwitchedOff(entry.name(), project) ? disabled(entry) : entry)
        .toList();
  }

  private Entry.Translation translation(String key) {
    if (key.equals("servers") && MasterFile.is(root.node())) {
      return new MasterEntry(folder, environment);
    }
    Client client =
        switch (key.equals("mcpServers") ? fileName : key) {
          case "settings.json" -> Client.GEMINI;
          case ".mcp.json", ".claude.json" -> Client.CLAUDE_CODE;
          case "servers", "mcp.servers" -> Client.VS_CODE;
          default -> Client.ANY;
        };
    return new ClientEntry(client, inProject);
  }

  private void add(String key, Node block, Entry.Translation translation, Path base) {
    if (!block.isAbsent() && !block.type().isStructStart()) {
      throw block.error("\"" + key + "\" must be an object. Write it as { \"name\": { ... } }.");
    }
    block.members().forEach((name, written) -> add(new Entry(name, written, translation, base)));
    for (int i = 0; i < block.elements().size(); i++) {
      Node written = block.elements().get(i);
      String name = written.at(key.equals("servers") ? "id" : "name").text();
      add(new Entry(name.isEmpty() ? "server-" + (i + 1) : name, written, translation, base));
    }
  }

  private void add(Entry entry) {
    Node written = entry.written();
    boolean isComment = !written.isObject() && entry.name().matches("[_$#/].*");
    if (isComment || GOOSE_OWN_TYPES.contains(written.at("type").text())) {
      return;
    }
    if (written.at("settings").isObject()
        && Stream.of("command", "url").allMatch(key -> written.at(key).isAbsent())) {
      warnings.add(entry.leftOut("only its Zed extension can start it. Give it a \"command\"."));
    } else if (entries.putIfAbsent(entry.name(), entry) != null) {
      warnings.add(entry.leftOut("an earlier one has that name. Rename one of them."));
    }
  }

  /** Claude Code keeps each project's own servers in the user's file, and they win there. */
  private Node addCurrentProject() {
    Node projects = root.node().at("projects");
    for (Path path = Path.of("").toAbsolutePath(); path != null; path = path.getParent()) {
      Node project = projects.at(path.toString().replace('\\', '/'));
      if (project.isObject()) {
        addProject(project, path);
        return project;
      }
    }
    return Node.emptyObject(projects.place());
  }

  private void addProject(Node project, Path path) {
    Node servers = project.at("mcpServers");
    entries.keySet().removeAll(servers.members().keySet());
    add("mcpServers", servers, new ClientEntry(Client.CLAUDE_CODE, true), path);
  }

  /** Claude Code and Gemini CLI say so outside the entry. */
  private boolean isSwitchedOff(String name, Node project) {
    Node gemini = root.node().at("mcp");
    return project.at("disabledMcpServers").lists(name)
        || gemini.at("excluded").lists(name)
        || (!gemini.at("allowed").elements().isEmpty() && !gemini.at("allowed").lists(name));
  }

  private static Entry disabled(Entry entry) {
    Node written = entry.written();
    return new Entry(
        entry.name(),
        written.with("disabled", written.asScalar(JsonToken.VALUE_TRUE, "true")),
        entry.translation(),
        entry.folder());
  }
}
