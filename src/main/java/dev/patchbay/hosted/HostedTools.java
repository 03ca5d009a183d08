package dev.patchbay.hosted;

import dev.patchbay.builtin.Backend;
import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.builtin.KnowledgeAnswer;
import dev.patchbay.builtin.Prompt;
import dev.patchbay.io.Texts;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.LocalCall;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes the document and notification tools to the App, where the account's data is. */
record HostedTools(App app, List<Prompt> prompts) implements Backend {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final int LONGEST_ANSWER = 10_000;
  private static final int LONGEST_SEARCH = 500;

  @Override
  public Set<BuiltinTool> tools() {
    return EnumSet.complementOf(EnumSet.of(BuiltinTool.DISCOVER_TOOLS));
  }

  @Override
  public Fields run(BuiltinTool tool, Fields arguments, String workspace, LocalCall call)
      throws IOException {
    return switch (tool) {
      case RAG_QUERY -> ask(arguments);
      case ASK_KNOWLEDGE_BASE -> askWithSources(Objects.toString(arguments.text("query")));
      case SEND_NOTIFICATION -> call("POST", "/notifications/custom", arguments);
      case LIST_NOTIFICATIONS -> call("GET", "/notifications" + query(arguments), null);
      case MARK_NOTIFICATION_DONE -> markDone(arguments);
      case DELETE_NOTIFICATION ->
          call("DELETE", "/notifications/" + id(arguments, "notificationId"), null);
      case CREATE_DOCUMENT ->
          call("POST", "/documents/ai", withAppVisibility(arguments))
              .withDefaults(Fields.of("title", Objects.toString(arguments.text("title"))));
      case LIST_DOCUMENTS -> list(arguments);
      case SEARCH_DOCUMENTS -> search(arguments);
      case GET_DOCUMENT ->
          call(
              "GET",
              "/documents/" + id(arguments, "documentId") + query(arguments.without("documentId")),
              null);
      case UPDATE_DOCUMENT ->
          call(
                  "PATCH",
                  "/documents/" + id(arguments, "documentId"),
                  arguments.without("documentId"))
              .withDefaults(arguments.without(List.of("content", "metadata")));
      case DISCOVER_TOOLS -> throw new IllegalArgumentException(tool.toolName());
    };
  }

  /** The App's answers take no filters, so the documents that match them are found beside it. */
  private Fields ask(Fields arguments) throws IOException {
    String question = Objects.toString(arguments.text("query"));
    WebReply reply = send("POST", "/rag/query", Fields.of("query", question));
    Fields answer = Fields.of("answer", Texts.shorten(reply.text(), LONGEST_ANSWER));
    if (arguments.fields("filters").isEmpty()) {
      return answer;
    }
    String note = "The plugged.in App answers from all documents, whatever the filters. ";
    try {
      Fields search =
          arguments
              .with("query", question.substring(0, Math.min(question.length(), LONGEST_SEARCH)))
              .with("limit", arguments.integer("limit", 10));
      return answer
          .with("note", note + "The documents that match them follow.")
          .withDefaults(search(search));
    } catch (IOException e) {
      return answer.with("note", note + "Those that match could not be found: " + e.getMessage());
    }
  }

  /** The App names its sources in one list, and gives their ids in another. */
  private Fields askWithSources(String question) throws IOException {
    Fields reply =
        call("POST", "/rag/query", Fields.of("query", question).with("includeMetadata", true));
    List<Json> names = reply.elements("sources");
    List<Json> ids = reply.elements("documentIds");
    List<Fields> sources =
        IntStream.range(0, Math.max(names.size(), ids.size()))
            .mapToObj(
                i ->
                    Fields.of("name", i < names.size() ? names.get(i) : Literal.NULL)
                        .with("id", i < ids.size() ? ids.get(i) : Literal.NULL))
            .toList();
    return KnowledgeAnswer.of(
        question, Objects.toString(reply.text("answer"), ""), sources, Fields.EMPTY);
  }

  /** The App's route toggles, so a second call would undo the first. */
  private Fields markDone(Fields arguments) throws IOException {
    boolean done =
        call("GET", "/notifications?limit=100", null).elements("notifications").stream()
            .map(Json::fields)
            .anyMatch(
                notification ->
                    Objects.equals(notification.text("id"), arguments.text("notificationId"))
                        && notification.isTrue("completed"));
    return done
        ? Fields.EMPTY.with("success", true).with("message", "The notification was done already.")
        : call(
            "PATCH",
            "/notifications/" + id(arguments, "notificationId") + "/completed",
            Fields.EMPTY);
  }

  private Fields list(Fields arguments) throws IOException {
    HostedFilters filters = new HostedFilters(arguments.fields("filters"));
    return filters.applyRest(
        call(
            "GET",
            "/documents" + query(arguments.without("filters").withDefaults(filters.forApp())),
            null),
        "documents");
  }

  private Fields search(Fields arguments) throws IOException {
    HostedFilters filters = new HostedFilters(arguments.fields("filters"));
    return filters.applyRest(
        call(
            "POST",
            "/documents/search",
            arguments.has("filters") ? arguments.with("filters", filters.forApp()) : arguments),
        "results");
  }

  private static Fields withAppVisibility(Fields arguments) {
    Fields metadata = arguments.fields("metadata");
    return arguments.with(
        "metadata",
        metadata.with("visibility", HostedFilters.appVisibility(metadata.text("visibility"))));
  }

  private Fields call(String method, String path, @Nullable Json body) throws IOException {
    return App.jsonOf(send(method, path, body)).fields();
  }

  private WebReply send(String method, String path, @Nullable Json body) throws IOException {
    if (!app.budget.take(Budget.Need.CALL)) {
      long seconds = app.budget.secondsUntilRoom();
      throw RpcException.limitReached(
          429,
          seconds,
          "The plugged.in App takes 100 requests a minute, and those are used. Try again in "
              + seconds
              + " s.");
    }
    return app.send(method, path, body, TIMEOUT);
  }

  /** A model's text must not pick another route. */
  private static String id(Fields arguments, String key) {
    String id = Objects.toString(arguments.text(key));
    if (!id.matches("[\\w-]+")) {
      throw RpcException.invalidParams("The " + key + " is not an ID. Use one that a list shows.");
    }
    return id;
  }

  /** A list's values repeat its name. */
  private static String query(Fields values) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    values.forEach(
        (name, value) ->
            (value.isArray() ? value.elements() : List.of(value))
                .forEach(
                    each ->
                        query.add(
                            WebRequest.escape(name) + "=" + WebRequest.escape(each.plain()))));
    return query.toString();
  }
}
