package dev.patchbay.endpoint;

import dev.patchbay.protocol.Identity;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerRequest;

/** The endpoint's own rules for who is served, for a {@link Site} to apply. On the event loop. */
public interface Reception {
  /** Patchbay's own URL, with no slash at its end. */
  String baseUrl(HttpServerRequest request);

  /** Who the client would be at {@code /mcp}. Fails with an {@code RpcException} if nobody. */
  Future<Identity> admit(HttpServerRequest request);

  /** False once the identity's key is revoked, or the rules that gave it have changed. */
  boolean stillAdmits(Identity client);

  /** Reads a paused request's body, within this limit and those on buffers and stalled clients. */
  Future<byte[]> read(HttpServerRequest request, int maxBytes);

  /** Gives the write back. Its client is cut off if it leaves those bytes unread for too long. */
  Future<Void> track(HttpServerRequest request, Future<Void> write, int size);
}
