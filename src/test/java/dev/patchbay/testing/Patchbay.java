package dev.patchbay.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.Objects;

/** A running Patchbay. On stdio it has room for one client, and over HTTP for any number. */
public final class Patchbay {
  private final Sandbox sandbox;
  private final Child process;
  private final URI url;

  Patchbay(Sandbox sandbox, Child process, URI urlOrNull) {
    this.sandbox = sandbox;
    this.process = process;
    this.url = urlOrNull;
  }

  public Child process() {
    return process;
  }

  /** The MCP endpoint. */
  public URI url() {
    return Objects.requireNonNull(url, "this Patchbay is on stdio");
  }

  /** A client with no capabilities, after its handshake. */
  public Client connect(Era era) {
    return client(era).connect();
  }

  /** As {@link #connect(Era)}, with a key as its bearer token. */
  public Client connect(Era era, String key) {
    return client(era).header("Authorization", "Bearer " + key).connect();
  }

  /** A client that has sent nothing yet. */
  public Client client(Era era) {
    return new Client(era, url == null ? new StdioWire(process) : new HttpWire(this::http));
  }

  /** A 2024-11-05 client that has opened {@code /sse} and sent nothing yet. */
  public Client sseClient() {
    return new Client(Era.LEGACY, new SseWire(this)).version("2024-11-05");
  }

  /** A request to the MCP endpoint, to be made by hand. */
  public Http http() {
    return new Http(sandbox, url());
  }

  public Http http(String path) {
    return new Http(sandbox, url().resolve(path));
  }

  public JsonNode health() {
    return Json.parse(http("/health").send("GET").body());
  }
}
