package dev.patchbay.clients;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Typos;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** The MCP clients whose files Patchbay knows. */
public enum ClientApp {
  CLAUDE_DESKTOP,
  CLAUDE_CODE,
  CURSOR,
  VSCODE,
  CLINE,
  WINDSURF,
  GEMINI,
  CODEX,
  ZED,
  CONTINUE,
  GOOSE;

  private static final String CLINE_FILE = "settings/cline_mcp_settings.json";

  public static ClientApp named(String id) {
    List<String> ids = Stream.of(values()).map(ClientApp::id).toList();
    int index = ids.indexOf(id.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new ConfigException(
          "There is no client '" + id + "'. Use one of " + ids + "." + Typos.hint(id, ids));
    }
    return values()[index];
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String title() {
    return this == VSCODE ? "VS Code" : WordUtils.capitalize(id().replace('-', ' '));
  }

  /** Without its folder, which differs from one machine to the next. */
  public String usualFileName() {
    return String.valueOf(userFiles(Places.here(Map.of())).get(0).getFileName());
  }

  /** The file in which Patchbay's entry belongs: the usual one, unless an older place is in use. */
  public Path file(Places places) {
    List<Path> files = userFiles(places);
    Path usual = files.get(0);
    return files.stream()
        .filter(file -> file.endsWith(usual.getFileName()) && Files.exists(file))
        .findFirst()
        .orElse(usual);
  }

  /** The files that hold for every project, the usual one first. They need not exist. */
  List<Path> userFiles(Places places) {
    Path home = places.home();
    Path code = places.apps().resolve("Code/User");
    return switch (this) {
      case CLAUDE_DESKTOP -> List.of(places.apps().resolve("Claude/claude_desktop_config.json"));
      case CLAUDE_CODE -> List.of(home.resolve(".claude.json"));
      case VSCODE -> List.of(code.resolve("mcp.json"), code.resolve("settings.json"));
      case CLINE ->
          List.of(
              home.resolve(".cline/data/" + CLINE_FILE),
              code.resolve("globalStorage/saoudrizwan.claude-dev/" + CLINE_FILE),
              home.resolve(".cline/mcp.json"));
      case WINDSURF -> List.of(home.resolve(".codeium/windsurf/mcp_config.json"));
      case CODEX -> List.of(places.codex().resolve("config.toml"));
      case ZED -> List.of(places.tool("zed", "Zed").resolve("settings.json"));
      case GOOSE -> List.of(places.tool("goose", "Block/goose/config").resolve("config.yaml"));
      case CONTINUE ->
          Stream.concat(
                  Stream.of(home.resolve(".continue/config.yaml")), projectFiles(home).stream())
              .toList();
      case CURSOR, GEMINI -> projectFiles(home);
    };
  }

  List<Path> projectFiles(Path project) {
    return switch (this) {
      case CLAUDE_CODE -> List.of(project.resolve(".mcp.json"));
      case CURSOR, VSCODE -> List.of(project.resolve("." + id() + "/mcp.json"));
      case GEMINI, ZED -> List.of(project.resolve("." + id() + "/settings.json"));
      case CODEX -> List.of(project.resolve(".codex/config.toml"));
      case CONTINUE -> configsIn(project.resolve(".continue/mcpServers"));
      case CLAUDE_DESKTOP, CLINE, WINDSURF, GOOSE -> List.of();
    };
  }

  /** The key under which its file has the servers. */
  String serversKey() {
    return switch (this) {
      case VSCODE -> "servers";
      case CODEX -> "mcp_servers";
      case ZED -> "context_servers";
      case GOOSE -> "extensions";
      default -> "mcpServers";
    };
  }

  private static List<Path> configsIn(Path folder) {
    return Stream.ofNullable(folder.toFile().list())
        .flatMap(Stream::of)
        .filter(name -> name.matches(".*\\.(ya?ml|json)"))
        .sorted()
        .map(folder::resolve)
        .toList();
  }
}
