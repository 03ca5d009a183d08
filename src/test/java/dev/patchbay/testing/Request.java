package dev.patchbay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** A request under construction. Its client adds whatever the era needs and the test left unset. */
public final class Request {
  public static final String META_PREFIX = "io.modelcontextprotocol/";

  private final ObjectNode message;
  private final ObjectNode params;
  private final Map<String, String> headers = new LinkedHashMap<>();

  private Request(String method, ObjectNode params) {
    this.message = Json.object("jsonrpc", "2.0", "method", method).set("params", params);
    this.params = params;
  }

  /** Params are keys and values in turn. */
  public static Request of(String method, Object... params) {
    return new Request(method, Json.object(params));
  }

  /** Arguments are keys and values in turn. */
  public static Request toolCall(String name, Object... arguments) {
    return of("tools/call", "name", name, "arguments", Json.object(arguments));
  }

  public Request id(Object id) {
    message.set("id", Json.tree(id));
    return this;
  }

  public Request param(String key, Object value) {
    params.set(key, Json.tree(value));
    return this;
  }

  public Request meta(String key, Object value) {
    params.withObjectProperty("_meta").set(key, Json.tree(value));
    return this;
  }

  /** Sets an HTTP header, or with null leaves it out. */
  public Request header(String name, String valueOrNull) {
    headers.put(name, valueOrNull);
    return this;
  }

  /** The message as it stands, to be sent by hand. */
  @Override
  public String toString() {
    return message.toString();
  }

  ObjectNode message() {
    return message.deepCopy();
  }

  Map<String, String> headers() {
    return headers;
  }

  /** The headers that repeat the body of a modern request. */
  Map<String, String> mirroredHeaders() {
    String method = message.get("method").asText();
    JsonNode name = params.path(method.equals("resources/read") ? "uri" : "name");
    return name.isTextual()
        ? Map.of("Mcp-Method", method, "Mcp-Name", encodeHeader(name.asText()))
        : Map.of("Mcp-Method", method);
  }

  /** A value in the form that an {@code Mcp-*} header needs. */
  public static String encodeHeader(String value) {
    return value.matches("[!-~]([ -~]*[!-~])?")
        ? value
        : "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
  }
}
