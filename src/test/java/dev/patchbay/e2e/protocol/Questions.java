package dev.patchbay.e2e.protocol;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Request;
import java.util.List;
import java.util.stream.Stream;

/** What servers ask in these tests, and how clients answer. */
final class Questions {
  static final String ELICIT = "elicitation/create";
  static final String SAMPLE = "sampling/createMessage";
  static final String ROOTS = "roots/list";

  private Questions() {}

  /** The answer to the mock's form. */
  static JsonNode named(String name) {
    return object("action", "accept", "content", object("name", name));
  }

  static JsonNode sampled(String name) {
    return object(
        "role", "assistant", "model", name, "content", json("{'type':'text','text':'Hi'}"));
  }

  static JsonNode rootsOf(String name) {
    return object("roots", List.of(object("uri", "file:///" + name)));
  }

  /** Has the client answer every kind of question, each time with this name in the answer. */
  static Client answeringAs(String name, Client client) {
    return client
        .capability("elicitation", json("{'form':{},'url':{}}"))
        .answering(ELICIT, params -> params.has("url") ? object("action", "accept") : named(name))
        .answering(SAMPLE, params -> sampled(name))
        .answering(ROOTS, params -> rootsOf(name));
  }

  /** A URL elicitation in the form of a server of this era. */
  static ObjectNode visit(Era era, String id) {
    ObjectNode params =
        object("mode", "url", "message", "Sign in", "url", "https://example.com/" + id);
    return era == LEGACY ? params.put("elicitationId", id) : params;
  }

  /** A call that has the server put one question. Its result is a list of the one answer. */
  static Request asking(Object server, String method, JsonNode params) {
    return toolCall(
        server + "__ask", "questions", List.of(object("method", method, "params", params)));
  }

  /** Every question that the client has been put, in either era's way. */
  static List<JsonNode> questionsIn(Client client) {
    return client.inbox().all().stream()
        .flatMap(
            message ->
                message.json().has("id") && !message.isReply()
                    ? Stream.of(message.json())
                    : message.json().at("/result/inputRequests").valueStream())
        .toList();
  }

  /** Makes the request a retry that gives this answer to all that the interim result asks. */
  static Request retry(Request request, Message interim, JsonNode answer) {
    ObjectNode responses = object();
    interim
        .result()
        .required("inputRequests")
        .fieldNames()
        .forEachRemaining(key -> responses.set(key, answer));
    return request
        .param("requestState", interim.result().required("requestState"))
        .param("inputResponses", responses);
  }
}
