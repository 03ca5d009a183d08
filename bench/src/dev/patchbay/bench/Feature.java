package dev.patchbay.bench;

import java.util.List;
import java.util.stream.IntStream;

/** What {@link Features} times: its requests, and what must come back. The lightest come first. */
enum Feature {
  PROMPT("Prompt of 20 messages, 20 KB"),
  PROGRESS("100 progress events"),
  ARGUMENTS("Argument of 100 KB of text"),
  RECORDS("Argument of 1,000 records"),
  RESOURCE("Resource of 100 KB"),
  WIDE_SCHEMAS("Changed list: 50 schemas, 20 wide"),
  DEEP_SCHEMAS("Changed list: 50 schemas, 10 deep"),
  IMAGE("Image of 500 KB"),
  BUILTIN_PLUGIN("Built-in plugin, echo of 100 KB"),
  JS_PLUGIN("JavaScript plugin, echo of 100 KB"),
  CREATE_DOCUMENT("`pluggedin_create_document`, 50 KB"),
  UPLOAD("Upload of 50 KB of Markdown");

  final String title;

  Feature(String title) {
    this.title = title;
  }

  /** Whether it goes to the mock, and so has a bare cost. */
  boolean isRelayed() {
    return compareTo(IMAGE) <= 0;
  }

  boolean changesList() {
    return this == WIDE_SCHEMAS || this == DEEP_SCHEMAS;
  }

  /** The requests of one use, whose ids lead up to {@code id}. The mock's names have a prefix. */
  List<Request> requests(long id, Payloads size, String prefix) {
    String scale = "{\"scale\":\"" + size.scale() + "\"";
    return switch (this) {
      case PROMPT ->
          List.of(new Request(id, Request.PROMPT, prefix + "review", scale + "}", false));
      case PROGRESS -> List.of(new Request(id, Request.CALL, prefix + "work", scale + "}", true));
      case ARGUMENTS -> call(id, prefix + "take", scale + ",\"value\":\"" + size.text() + "\"}");
      case RECORDS -> call(id, prefix + "take", scale + ",\"value\":" + size.records() + "}");
      case RESOURCE -> List.of(new Request(id, Request.READ, size.uri(), "", false));
      case WIDE_SCHEMAS, DEEP_SCHEMAS -> {
        String change = scale + ",\"edition\":" + id + ",\"deep\":" + (this == DEEP_SCHEMAS) + "}";
        yield List.of(
            new Request(id - 1, Request.CALL, prefix + "reshape", change, false),
            new Request(id, Request.LIST, "", "", false));
      }
      case IMAGE -> call(id, prefix + "image", scale + "}");
      case BUILTIN_PLUGIN -> call(id, "echo", "{\"message\":\"" + size.text() + "\"}");
      case JS_PLUGIN -> call(id, "repeat", "{\"message\":\"" + size.text() + "\"}");
      case CREATE_DOCUMENT ->
          call(
              id,
              "pluggedin_create_document",
              "{\"title\":\"Report\",\"metadata\":{\"model\":{\"name\":\"bench\",\"provider\":\"bench\"}},\"content\":\""
                  + size.document(id)
                  + "\"}");
      case UPLOAD ->
          List.of(
              new Request(
                  id, Request.UPLOAD, id + ".md", size.document(id).translateEscapes(), false));
    };
  }

  private static List<Request> call(long id, String tool, String arguments) {
    return List.of(new Request(id, Request.CALL, tool, arguments, false));
  }

  /** Fails unless these are the messages that the last request calls for. */
  void check(long id, Payloads size, List<String> messages) {
    Json answer = Json.of(messages.stream().filter(Link::isAnswer).findFirst().orElse("{}"));
    Json result = answer.get("result");
    boolean isRight =
        switch (this) {
          case PROMPT -> result.get("messages").raw().equals(size.messages());
          case PROGRESS ->
              Call.isText(result.get("content"), "Done.") && hasEveryStep(id, size, messages);
          case ARGUMENTS, RECORDS -> Call.isText(result.get("content"), PayloadServer.INTACT);
          case RESOURCE -> Call.isText(result.get("contents"), size.text());
          case WIDE_SCHEMAS -> listsEdition(result, id, size.wideSchema());
          case DEEP_SCHEMAS -> listsEdition(result, id, size.deepSchema());
          case IMAGE -> result.get("content").raw().equals(size.image());
          case BUILTIN_PLUGIN, JS_PLUGIN -> Call.isText(result.get("content"), size.text());
          case CREATE_DOCUMENT ->
              result.get("structuredContent").get("duplicate").raw().equals("false");
          case UPLOAD -> result.get("status").string().equals("added");
        };
    if (!isRight || !answer.get("id").raw().equals(Long.toString(id))) {
      throw new Failure(
          "a wrong answer to " + Options.spelling(this) + " " + id + ": " + answer.excerpt());
    }
  }

  private static boolean hasEveryStep(long token, Payloads size, List<String> messages) {
    return messages.stream()
        .takeWhile(message -> !Link.isAnswer(message))
        .map(message -> Json.of(message).get("params"))
        .filter(params -> params.get("progressToken").raw().equals(Long.toString(token)))
        .map(params -> Integer.valueOf(params.get("progress").raw()))
        .toList()
        .equals(IntStream.rangeClosed(1, size.progressEvents()).boxed().toList());
  }

  private static boolean listsEdition(Json result, long edition, String schema) {
    return result.get("tools").elements().stream()
            .filter(tool -> tool.get("description").string().equals("Edition " + edition))
            .filter(tool -> tool.get("inputSchema").raw().equals(schema))
            .count()
        == Payloads.LISTED_TOOLS;
  }
}
