package dev.patchbay.protocol;

import io.netty.util.AsciiString;
import io.vertx.core.MultiMap;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP headers that mirror a modern request's body, written going out and checked coming in.
 */
public final class McpHeaders {
  public static final AsciiString SESSION = AsciiString.cached("Mcp-Session-Id");
  public static final AsciiString VERSION = AsciiString.cached("MCP-Protocol-Version");
  public static final AsciiString JSON = AsciiString.cached("application/json");
  public static final AsciiString EVENT_STREAM = AsciiString.cached("text/event-stream");

  private static final AsciiString METHOD = AsciiString.cached("Mcp-Method");
  private static final AsciiString NAME = AsciiString.cached("Mcp-Name");
  private static final String BASE64_START = "=?base64?";
  private static final String BASE64_END = "?=";

  private McpHeaders() {}

  public static void write(Message request, MultiMap headers) {
    headers.set(METHOD, encode(request.method()));
    String name = nameOf(request);
    if (name != null) {
      headers.set(NAME, encode(name));
    }
  }

  public static void verify(Message request, MultiMap headers) {
    verify(headers, METHOD, request.method());
    String name = nameOf(request);
    if (name != null) {
      verify(headers, NAME, name);
    }
  }

  public static void verify(MultiMap headers, CharSequence header, String expected) {
    String actual = read(headers, header);
    if (!expected.equals(actual)) {
      throw mismatch(header, actual, expected);
    }
  }

  private static @Nullable String nameOf(Message request) {
    return switch (request.method()) {
      case Method.CALL_TOOL, Method.GET_PROMPT -> request.params().text("name");
      case Method.READ_RESOURCE -> request.params().text("uri");
      case Method.GET_TASK, Method.UPDATE_TASK, Method.CANCEL_TASK ->
          request.params().text("taskId");
      default -> null;
    };
  }

  static String encode(String value) {
    boolean padded = value.strip().length() != value.length();
    if (!padded && isPrintable(value) && !isEncoded(value)) {
      return value;
    }
    byte[] bytes = value.getBytes(StandardCharsets.UTF_8);
    return BASE64_START + Base64.getEncoder().encodeToString(bytes) + BASE64_END;
  }

  /** The header's decoded value, or null if it is absent. */
  static @Nullable String read(MultiMap headers, CharSequence header) {
    List<String> values = headers.getAll(header);
    if (values.isEmpty()) {
      return null;
    }
    String value = values.get(0);
    if (values.size() > 1 || !isPrintable(value)) {
      throw malformed(header + " must be sent once, in printable ASCII.");
    }
    if (!isEncoded(value)) {
      return value;
    }
    String encoded = value.substring(BASE64_START.length(), value.length() - BASE64_END.length());
    try {
      if (encoded.length() % 4 != 0) {
        throw new IllegalArgumentException("padding");
      }
      return new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed(header + " is not valid Base64.");
    }
  }

  private static boolean isEncoded(String value) {
    return value.startsWith(BASE64_START)
        && value.endsWith(BASE64_END)
        && value.length() >= BASE64_START.length() + BASE64_END.length();
  }

  private static boolean isPrintable(String value) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if ((c < ' ' && c != '\t') || c > '~') {
        return false;
      }
    }
    return true;
  }

  static RpcException mismatch(
      CharSequence header, @Nullable String actual, @Nullable String body) {
    return malformed(
        header
            + (actual == null ? " is missing" : " is '" + actual + "'")
            + (body == null
                ? ", but the body has no value."
                : ", but the body has '" + body + "'."));
  }

  private static RpcException malformed(String problem) {
    return new RpcException(ErrorCode.HEADER_MISMATCH, "Header mismatch: " + problem).status(400);
  }
}
