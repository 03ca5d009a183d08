package dev.patchbay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * An HTTP request under construction. It goes over a plain socket, so that a test decides every
 * header, {@code Host} too, and the moment of a disconnect.
 */
public final class Http {
  private final Sandbox sandbox;
  private final URI url;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private Consumer<Message> listener = message -> {};

  public Http(Sandbox sandbox, URI url) {
    this.sandbox = sandbox;
    this.url = url;
    header("Host", url.getAuthority());
    header("Accept", "application/json, text/event-stream");
    header("Content-Type", "application/json");
  }

  /** Sets a header, or with null leaves it out. */
  public Http header(String name, String valueOrNull) {
    headers.compute(name, (key, old) -> valueOrNull);
    return this;
  }

  public Exchange post(Object body) {
    return postBytes(body.toString().getBytes(UTF_8));
  }

  public Exchange postBytes(byte[] bytes) {
    return header("Content-Length", String.valueOf(bytes.length)).send("POST", bytes);
  }

  /** Sends the start of a body whose length has been set. */
  public Exchange postPart(byte[] bytes) {
    return send("POST", bytes);
  }

  /** Sends the request with no body. */
  public Exchange send(String method) {
    return header("Content-Type", null).send(method, new byte[0]);
  }

  Http onMessage(Consumer<Message> newListener) {
    listener = newListener;
    return this;
  }

  private Exchange send(String method, byte[] body) {
    String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
    StringBuilder head = new StringBuilder(method + " " + url.getRawPath() + query);
    head.append(" HTTP/1.1\r\n");
    headers.forEach((name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
    head.append("\r\n");
    return sandbox.own(new Exchange(url, head.toString().getBytes(UTF_8), body, listener));
  }
}
