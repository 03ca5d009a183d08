package dev.patchbay.builtin;

import dev.patchbay.catalog.Shown;
import dev.patchbay.io.Resources;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The built-in tools, each with the way in which its backend's reply is put in words. */
public enum BuiltinTool {
  DISCOVER_TOOLS,
  RAG_QUERY,
  ASK_KNOWLEDGE_BASE,
  SEND_NOTIFICATION,
  LIST_NOTIFICATIONS,
  MARK_NOTIFICATION_DONE,
  DELETE_NOTIFICATION,
  CREATE_DOCUMENT,
  LIST_DOCUMENTS,
  SEARCH_DOCUMENTS,
  GET_DOCUMENT,
  UPDATE_DOCUMENT;

  public String toolName() {
    return "pluggedin_" + name().toLowerCase(Locale.ROOT);
  }

  /** Whether it is one of these, and reads or changes documents. */
  public static boolean usesLibrary(Shown tool) {
    return tool.server().equals(BuiltinServer.NAME)
        && Stream.of(
                RAG_QUERY,
                ASK_KNOWLEDGE_BASE,
                CREATE_DOCUMENT,
                LIST_DOCUMENTS,
                SEARCH_DOCUMENTS,
                GET_DOCUMENT,
                UPDATE_DOCUMENT)
            .anyMatch(each -> each.toolName().equals(tool.name()));
  }

  /** Shared parts are written out in place, since many clients cannot follow a {@code $ref}. */
  static Map<String, Fields> definitions() {
    String tools = Resources.text(BuiltinTool.class, "tools.json");
    for (String part : List.of("filters", "model")) {
      tools = tools.replace("\"@" + part + "\"", Resources.text(BuiltinTool.class, part + ".json"));
    }
    return Json.parse(tools.replaceAll("\\n *", "")).elements().stream()
        .map(Json::fields)
        .collect(Collectors.toMap(tool -> tool.text("name"), tool -> tool));
  }

  String inWords(Fields reply) {
    return switch (this) {
      case DISCOVER_TOOLS -> DiscoveryText.of(reply);
      case RAG_QUERY -> DocumentText.answer(reply);
      case ASK_KNOWLEDGE_BASE -> reply.toString();
      case SEND_NOTIFICATION, MARK_NOTIFICATION_DONE, DELETE_NOTIFICATION ->
          Objects.requireNonNullElse(reply.text("message"), "Done.");
      case LIST_NOTIFICATIONS -> NotificationText.list(reply);
      case CREATE_DOCUMENT -> DocumentText.created(reply);
      case LIST_DOCUMENTS -> DocumentText.list(reply);
      case SEARCH_DOCUMENTS -> DocumentText.matches(reply);
      case GET_DOCUMENT -> DocumentText.whole(reply);
      case UPDATE_DOCUMENT -> DocumentText.updated(reply);
    };
  }
}
