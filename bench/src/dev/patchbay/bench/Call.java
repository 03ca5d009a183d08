package dev.patchbay.bench;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One request to the mock, whose tools the gateway shows under {@code prefix}, and its check. */
record Call(long id, Kind kind, String prefix) {
  enum Kind {
    ECHO("tools/call", Fixtures.ECHO, "content"),
    LARGE("tools/call", Fixtures.LARGE, "content"),
    LIST("tools/list", "", "tools");

    final String method;
    final String tool;

    /** The member of the result that holds what was asked for. */
    final String payload;

    Kind(String method, String tool, String payload) {
      this.method = method;
      this.tool = tool;
      this.payload = payload;
    }
  }

  private static final String LARGE_TEXT = Fixtures.largeText();
  private static final List<String> TOOL_NAMES = Fixtures.toolNames(Fixtures.TOOL_COUNT);

  /** The name of the tool as the gateway knows it, or the empty string for a list. */
  String tool() {
    return kind == Kind.LIST ? "" : prefix + kind.tool;
  }

  String request(Era era) {
    String params =
        kind == Kind.LIST
            ? ""
            : "\"name\":\"" + tool() + "\",\"arguments\":{\"value\":\"" + value() + "\"}";
    return era.request(id, kind.method, params);
  }

  boolean isAnsweredBy(Json payload) {
    return switch (kind) {
      case ECHO -> isText(payload, value());
      case LARGE -> isText(payload, LARGE_TEXT);
      case LIST -> listsEveryTool(payload);
    };
  }

  private String value() {
    return "the value of call " + id;
  }

  static boolean isText(Json content, String expected) {
    List<Json> blocks = content.elements();
    return blocks.size() == 1 && blocks.get(0).get("text").string().equals(expected);
  }

  /** A gateway may list further tools: its own, or those of other servers. */
  private boolean listsEveryTool(Json tools) {
    Set<String> listed = completeTools(tools);
    return TOOL_NAMES.stream().allMatch(name -> listed.contains(prefix + name));
  }

  /** The names of those tools in a list that have kept their description and schema. */
  static Set<String> completeTools(Json tools) {
    return tools.elements().stream()
        .filter(tool -> tool.get("description").exists())
        .filter(tool -> tool.get("inputSchema").get("properties").exists())
        .map(tool -> tool.get("name").string())
        .collect(Collectors.toSet());
  }
}
