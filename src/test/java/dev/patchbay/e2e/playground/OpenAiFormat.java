package dev.patchbay.e2e.playground;

import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Chat Completions.
 *
 * @param splitsCalls OpenAI sends a call's arguments in pieces, and xAI and Ollama whole
 */
record OpenAiFormat(boolean splitsCalls) implements Format {
  @Override
  public String keyIn(HttpExchange exchange) {
    return Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "")
        .replaceFirst("^Bearer ", "");
  }

  @Override
  public String modelOf(String path, JsonNode request) {
    return path.endsWith("/v1/chat/completions") ? request.path("model").asText() : null;
  }

  @Override
  public JsonNode list(List<String> models) {
    return object(
        "object",
        "list",
        "data",
        models.stream().map(id -> object("id", id, "object", "model")).toList());
  }

  @Override
  public void check(JsonNode request) {
    assertThat(request.at("/stream_options/include_usage").asBoolean()).isTrue();
    assertThat(tools(request)).hasSizeLessThanOrEqualTo(128);
    for (Declared tool : tools(request)) {
      assertThat(tool.name()).matches("[\\w-]{1,64}");
      assertThat(tool.schema().fieldNames())
          .toIterable()
          .contains("type", "properties")
          .doesNotContain("anyOf", "oneOf", "allOf", "enum", "not");
      assertThat(tool.schema().path("properties"))
          .allMatch(each -> each.has("items") || !each.path("type").asText().equals("array"));
    }
    List<String> unanswered = new ArrayList<>();
    for (JsonNode message : request.path("messages")) {
      if (message.path("role").asText().equals("tool")) {
        assertThat(unanswered.remove(message.path("tool_call_id").asText())).isTrue();
        assertThat(message.path("content").isTextual()).isTrue();
      } else {
        assertThat(unanswered).isEmpty();
        assertThat(message.hasNonNull("content") || message.has("tool_calls")).isTrue();
        unanswered.addAll(each(message.path("tool_calls"), "id"));
      }
    }
    assertThat(unanswered).isEmpty();
  }

  @Override
  public List<Declared> tools(JsonNode request) {
    return request
        .path("tools")
        .valueStream()
        .map(
            tool ->
                new Declared(tool.at("/function/name").asText(), tool.at("/function/parameters")))
        .toList();
  }

  @Override
  public List<String> results(JsonNode request) {
    return request
        .path("messages")
        .valueStream()
        .filter(message -> message.has("tool_call_id"))
        .map(message -> message.path("content").asText())
        .toList();
  }

  @Override
  public List<String> opening(Says reply, int number) {
    List<String> events =
        new ArrayList<>(List.of(chunk(object("role", "assistant", "content", ""), null)));
    Says.pieces(reply.text()).forEach(text -> events.add(chunk(object("content", text), null)));
    for (int i = 0; i < reply.uses().size(); i++) {
      Says.Use use = reply.uses().get(i);
      events.add(
          call(
              "index",
              i,
              "id",
              "call_" + number + "_" + i,
              "type",
              "function",
              "function",
              object("name", use.tool(), "arguments", splitsCalls ? "" : use.arguments())));
      for (String piece : splitsCalls ? Says.pieces(use.arguments()) : List.<String>of()) {
        events.add(call("index", i, "function", object("arguments", piece)));
      }
    }
    return events;
  }

  @Override
  public List<String> closing(Says reply) {
    String reason =
        reply.ending() == Says.Ending.OUT_OF_TOKENS
            ? "length"
            : reply.uses().isEmpty() ? "stop" : "tool_calls";
    JsonNode usage =
        object(
            "prompt_tokens",
            TOKENS_IN,
            "completion_tokens",
            TOKENS_OUT,
            "total_tokens",
            TOKENS_IN + TOKENS_OUT);
    return List.of(
        chunk(object(), reason),
        Format.data(object("choices", List.of(), "usage", usage)),
        Format.data("[DONE]"));
  }

  private static String call(Object... fields) {
    return chunk(object("tool_calls", List.of(object(fields))), null);
  }

  private static String chunk(JsonNode delta, String finishReason) {
    return Format.data(
        object(
            "id",
            "chatcmpl-1",
            "object",
            "chat.completion.chunk",
            "choices",
            List.of(object("index", 0, "delta", delta).put("finish_reason", finishReason))));
  }

  @Override
  public JsonNode error(int status, String message) {
    return object("error", object("message", message, "type", "server_error"));
  }
}
