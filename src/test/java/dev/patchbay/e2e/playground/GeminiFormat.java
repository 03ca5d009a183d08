package dev.patchbay.e2e.playground;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import dev.patchbay.testing.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gemini's streamGenerateContent, with a model that signs the first call of each step. */
final class GeminiFormat implements Format {
  private static final Pattern CHAT =
      Pattern.compile(".*/v1beta/models/(.+):streamGenerateContent\\?alt=sse");

  @Override
  public String keyIn(HttpExchange exchange) {
    return exchange.getRequestHeaders().getFirst("x-goog-api-key");
  }

  @Override
  public String modelOf(String path, JsonNode request) {
    Matcher chat = CHAT.matcher(path);
    return chat.matches() ? chat.group(1) : null;
  }

  @Override
  public JsonNode list(List<String> models) {
    return object(
        "models",
        Stream.concat(
                models.stream().map(name -> model(name, "generateContent")),
                Stream.of(model("embedder", "embedContent")))
            .toList());
  }

  private static JsonNode model(String name, String method) {
    return object("name", "models/" + name, "supportedGenerationMethods", List.of(method));
  }

  @Override
  public void check(JsonNode request) {
    for (Declared tool : tools(request)) {
      assertThat(tool.name()).matches("[A-Za-z_][\\w.-]{0,63}");
      assertThat(tool.schema().path("type").asText()).isEqualTo("object");
    }
    List<String> unanswered = List.of();
    List<String> signaturesOfTurn = new ArrayList<>();
    for (JsonNode content : request.path("contents")) {
      assertThat(content.path("parts")).isNotEmpty();
      assertThat(names(content, "functionResponse")).isEqualTo(unanswered);
      unanswered = names(content, "functionCall");
      parts(content, "functionCall")
          .limit(1)
          .forEach(part -> signaturesOfTurn.add(part.path("thoughtSignature").asText()));
      if (content.path("role").asText().equals("user")
          && parts(content, "text").findAny().isPresent()) {
        signaturesOfTurn.clear();
      }
    }
    assertThat(unanswered).isEmpty();
    assertThat(signaturesOfTurn).allMatch(SIGNATURE::equals);
  }

  private static Stream<JsonNode> parts(JsonNode content, String kind) {
    return content.path("parts").valueStream().filter(part -> part.hasNonNull(kind));
  }

  private static List<String> names(JsonNode content, String kind) {
    return parts(content, kind).map(part -> part.path(kind).path("name").asText()).toList();
  }

  @Override
  public List<Declared> tools(JsonNode request) {
    return request
        .at("/tools/0/functionDeclarations")
        .valueStream()
        .map(tool -> new Declared(tool.path("name").asText(), tool.path("parametersJsonSchema")))
        .toList();
  }

  @Override
  public List<String> results(JsonNode request) {
    return request
        .path("contents")
        .valueStream()
        .flatMap(content -> parts(content, "functionResponse"))
        .map(part -> part.at("/functionResponse/response/response").asText())
        .toList();
  }

  @Override
  public List<String> opening(Says reply, int number) {
    List<String> events = new ArrayList<>();
    Says.pieces(reply.text()).forEach(text -> events.add(chunk(object("text", text), null)));
    for (int i = 0; i < reply.uses().size(); i++) {
      Says.Use use = reply.uses().get(i);
      ObjectNode call = object("name", use.tool());
      ObjectNode part =
          object(
              "functionCall",
              use.arguments().isEmpty() ? call : call.set("args", Json.parse(use.arguments())));
      events.add(chunk(i == 0 ? part.put("thoughtSignature", SIGNATURE) : part, null));
    }
    return events;
  }

  @Override
  public List<String> closing(Says reply) {
    return List.of(
        chunk(
            object("text", ""),
            reply.ending() == Says.Ending.OUT_OF_TOKENS ? "MAX_TOKENS" : "STOP"));
  }

  /** Thoughts are counted apart from the answer, and its lines end in CRLF. */
  private static String chunk(JsonNode part, String finishReason) {
    ObjectNode candidate =
        object("content", object("role", "model", "parts", List.of(part)), "index", 0);
    JsonNode usage =
        object(
            "promptTokenCount",
            TOKENS_IN,
            "candidatesTokenCount",
            TOKENS_OUT - 10,
            "thoughtsTokenCount",
            10,
            "totalTokenCount",
            TOKENS_IN + TOKENS_OUT);
    return Format.data(
            object(
                "candidates",
                List.of(
                    finishReason == null ? candidate : candidate.put("finishReason", finishReason)),
                "usageMetadata",
                usage))
        .replace("\n", "\r\n");
  }

  @Override
  public JsonNode error(int status, String message) {
    return object("error", object("code", status, "message", message, "status", "UNKNOWN"));
  }
}
