package dev.patchbay.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One JSON-RPC message. Every {@code with} method splices, and leaves all other bytes alone.
 *
 * @param method empty for a response
 */
public record Message(Fields json, String method) {
  private static final Json VERSION = Json.of("2.0");
  private static final Fields BARE = Fields.of("jsonrpc", VERSION);
  private static final Fields WITH_ID = BARE.with("id", Literal.NULL);
  private static final List<String> ENVELOPE_KEYS =
      List.of("id", "method", "params", "result", "error");
  private static final List<String> ROUTING_KEYS =
      List.of("name", "uri", "ref", "arguments", "taskId", "_meta");

  /**
   * Reads a parsed value as a message.
   *
   * @throws RpcException if it is not one, or could be read in two ways
   */
  public static Message of(Json value) {
    if (!value.isObject()) {
      throw RpcException.invalidRequest("A JSON-RPC message must be a JSON object.");
    }
    Fields json = value.fields();
    refuseRepeats(json, ENVELOPE_KEYS);
    if (!VERSION.equals(json.get("jsonrpc")) && !"2.0".equals(json.text("jsonrpc"))) {
      throw RpcException.invalidRequest("The message needs \"jsonrpc\": \"2.0\".");
    }
    if (!json.has("method") && (json.has("result") || json.has("error"))) {
      return new Message(json, "");
    }
    String method = json.text("method");
    if (method == null || method.isEmpty()) {
      throw RpcException.invalidRequest("The message needs a \"method\" that is a string.");
    }
    if (json.has("id") && idOf(json) == null) {
      throw RpcException.invalidRequest("The \"id\" must be a string or a number.");
    }
    Json params = json.get("params");
    if (params != null && !params.isObject() && !params.equals(Literal.NULL)) {
      throw RpcException.invalidRequest("The \"params\" must be an object.");
    }
    refuseRepeats(json.fields("params"), ROUTING_KEYS);
    return new Message(json, method);
  }

  /** The receiver might obey the copy of a key that the gateway did not look at. */
  public static void refuseRepeats(Fields object, List<String> keys) {
    String repeated = object.firstRepeated(keys);
    if (repeated != null) {
      throw RpcException.invalidRequest(
          "The key \"" + repeated + "\" appears twice; send it once.");
    }
  }

  /** The id of what may not be a valid message, if it has one that an answer can carry. */
  public static @Nullable Json idOf(Json value) {
    Json id = value.fields().get("id");
    return id != null && (id.isText() || id.isNumber()) ? id : null;
  }

  /** A request whose id is set by whoever sends it. */
  public static Message request(String method, Fields params) {
    return new Message(WITH_ID.with("method", method).with("params", params), method);
  }

  public static Message notification(String method) {
    return new Message(BARE.with("method", method), method);
  }

  public static Message result(Fields result) {
    return new Message(WITH_ID.with("result", result), "");
  }

  public static Message error(Fields error) {
    return new Message(WITH_ID.with("error", error), "");
  }

  public boolean isResponse() {
    return method.isEmpty();
  }

  public boolean isRequest() {
    return !isResponse() && json.has("id");
  }

  public boolean is(String name) {
    return method.equals(name);
  }

  public boolean isError() {
    Json error = json.get("error");
    return error != null && !error.equals(Literal.NULL);
  }

  /** The id, or JSON's null for a notification. */
  public Json id() {
    Json id = json.get("id");
    return id == null ? Literal.NULL : id;
  }

  public Fields params() {
    return json.fields("params");
  }

  public Fields meta() {
    return params().fields("_meta");
  }

  public Fields result() {
    return json.fields("result");
  }

  /** The result, with an error response turned into an exception. */
  public Fields resultOrThrow() {
    if (isError()) {
      throw new RpcException(error());
    }
    return result();
  }

  public Fields error() {
    return json.fields("error");
  }

  public boolean hasErrorCode(int code) {
    return error().integer("code", 0) == code;
  }

  public Message withId(Json id) {
    return new Message(json.with("id", id), method);
  }

  public Message withParams(Fields params) {
    return new Message(json.with("params", params), method);
  }

  public Message withParam(String name, Json value) {
    return withParams(params().with(name, value));
  }

  public Message withMeta(Fields meta) {
    return withParams(meta.isEmpty() ? params().without("_meta") : params().with("_meta", meta));
  }

  public Message withResult(Fields result) {
    return new Message(json.with("result", result), method);
  }

  public Message withErrorCode(int code) {
    return new Message(json.with("error", error().with("code", code)), method);
  }
}
