package dev.patchbay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;

/** A JSON-RPC message, with the exact text that it arrived as. */
public record Message(String text, JsonNode json) {
  public static Message parse(String text) {
    return new Message(text, Json.parse(text));
  }

  public JsonNode id() {
    return json.path("id");
  }

  /** Empty for a reply. */
  public String method() {
    return json.path("method").asText();
  }

  public JsonNode params() {
    return json.path("params");
  }

  public boolean isReply() {
    return !json.has("method");
  }

  /** Fails the test unless this is a successful reply. */
  public JsonNode result() {
    return required("result");
  }

  /** Fails the test unless this is an error reply. */
  public JsonNode error() {
    return required("error");
  }

  public int errorCode() {
    return error().path("code").asInt();
  }

  public String errorMessage() {
    return error().path("message").asText();
  }

  public String toolText() {
    return result().at("/content/0/text").asText();
  }

  /** The result of a tool that answers with JSON in its text. */
  public JsonNode toolJson() {
    return Json.parse(toolText());
  }

  public String promptText() {
    return result().at("/messages/0/content/text").asText();
  }

  public String resourceText() {
    return result().at("/contents/0/text").asText();
  }

  private JsonNode required(String field) {
    assertThat(json.has(field)).withFailMessage("Expected %s in %s", field, this).isTrue();
    return json.get(field);
  }

  @Override
  public String toString() {
    return Json.abbreviate(text);
  }
}
