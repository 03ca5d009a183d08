package dev.patchbay.e2e.playground;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Anthropic's Messages API, with a model that thinks before it calls a tool. */
final class ClaudeFormat implements Format {
  @Override
  public String keyIn(HttpExchange exchange) {
    return exchange.getRequestHeaders().containsKey("anthropic-version")
        ? exchange.getRequestHeaders().getFirst("x-api-key")
        : null;
  }

  @Override
  public String modelOf(String path, JsonNode request) {
    return path.endsWith("/v1/messages") ? request.path("model").asText() : null;
  }

  @Override
  public JsonNode list(List<String> models) {
    return object(
        "data",
        models.stream().map(id -> object("type", "model", "id", id)).toList(),
        "has_more",
        false);
  }

  @Override
  public void check(JsonNode request) {
    assertThat(request.path("stream").asBoolean()).isTrue();
    assertThat(request.path("max_tokens").asInt()).isPositive();
    for (Declared tool : tools(request)) {
      assertThat(tool.name()).matches("[\\w-]{1,64}");
      assertThat(tool.schema().path("type").asText()).isEqualTo("object");
      assertThat(tool.schema().fieldNames()).toIterable().doesNotContain("anyOf", "oneOf", "allOf");
      assertThat(tool.schema().path("properties").fieldNames())
          .toIterable()
          .allMatch(name -> name.matches("[\\w.-]{1,64}"));
    }
    List<String> unanswered = List.of();
    JsonNode lastOwn = null;
    for (JsonNode message : request.path("messages")) {
      assertThat(message.path("content")).isNotEmpty();
      assertThat(
              blocks(message, "tool_result")
                  .map(block -> block.path("tool_use_id").asText())
                  .toList())
          .isEqualTo(unanswered);
      assertThat(blocks(message, "tool_use").toList())
          .allMatch(use -> use.path("input").isObject());
      unanswered = blocks(message, "tool_use").map(use -> use.path("id").asText()).toList();
      lastOwn = message.path("role").asText().equals("assistant") ? message : lastOwn;
    }
    assertThat(unanswered).isEmpty();
    if (lastOwn != null && blocks(lastOwn, "tool_use").findAny().isPresent()) {
      assertThat(lastOwn.at("/content/0/signature").asText()).isEqualTo(SIGNATURE);
    }
  }

  private static Stream<JsonNode> blocks(JsonNode message, String type) {
    return message
        .path("content")
        .valueStream()
        .filter(block -> block.path("type").asText().equals(type));
  }

  @Override
  public List<Declared> tools(JsonNode request) {
    return request
        .path("tools")
        .valueStream()
        .map(tool -> new Declared(tool.path("name").asText(), tool.path("input_schema")))
        .toList();
  }

  @Override
  public List<String> results(JsonNode request) {
    return request
        .path("messages")
        .valueStream()
        .flatMap(message -> blocks(message, "tool_result"))
        .map(result -> result.path("content").asText())
        .toList();
  }

  @Override
  public List<String> opening(Says reply, int number) {
    List<String> events = new ArrayList<>();
    events.add(
        event(
            "message_start",
            "message",
            object(
                "id",
                "msg_" + number,
                "type",
                "message",
                "role",
                "assistant",
                "content",
                List.of(),
                "usage",
                object("input_tokens", TOKENS_IN, "output_tokens", 1))));
    events.add(event("ping"));
    int index = 0;
    if (!reply.uses().isEmpty()) {
      events.addAll(
          block(
              index++,
              object("type", "thinking", "thinking", ""),
              Stream.of(
                  object("type", "thinking_delta", "thinking", "A tool can find this out."),
                  object("type", "signature_delta", "signature", SIGNATURE))));
    }
    if (!reply.text().isEmpty()) {
      events.addAll(
          block(
              index++,
              object("type", "text", "text", ""),
              Says.pieces(reply.text()).stream()
                  .map(text -> object("type", "text_delta", "text", text))));
    }
    for (Says.Use use : reply.uses()) {
      JsonNode start =
          object(
              "type",
              "tool_use",
              "id",
              "toolu_" + number + "_" + index,
              "name",
              use.tool(),
              "input",
              object());
      events.addAll(
          block(
              index++,
              start,
              Says.pieces(use.arguments()).stream()
                  .map(json -> object("type", "input_json_delta", "partial_json", json))));
    }
    return events;
  }

  private static List<String> block(int index, JsonNode start, Stream<ObjectNode> deltas) {
    List<String> events =
        new ArrayList<>(
            List.of(event("content_block_start", "index", index, "content_block", start)));
    deltas.forEach(
        delta -> events.add(event("content_block_delta", "index", index, "delta", delta)));
    events.add(event("content_block_stop", "index", index));
    return events;
  }

  @Override
  public List<String> closing(Says reply) {
    String reason =
        reply.ending() == Says.Ending.OUT_OF_TOKENS
            ? "max_tokens"
            : reply.uses().isEmpty() ? "end_turn" : "tool_use";
    return List.of(
        event(
            "message_delta",
            "delta",
            object("stop_reason", reason),
            "usage",
            object("output_tokens", TOKENS_OUT)),
        event("message_stop"));
  }

  @Override
  public JsonNode error(int status, String message) {
    return object("type", "error", "error", object("type", "api_error", "message", message));
  }

  @Override
  public String errorEvent(String message) {
    return "event: error\n" + Format.data(error(529, message));
  }

  private static String event(String type, Object... fields) {
    return "event: " + type + "\n" + Format.data(object("type", type).setAll(object(fields)));
  }
}
