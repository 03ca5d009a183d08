package dev.patchbay.protocol;

import io.vertx.core.MultiMap;
import org.jspecify.annotations.Nullable;

/** The client behind one request. What it is told or asked belongs to that request. */
public interface Caller extends Peer {
  /** Null for a request that stands alone. */
  @Nullable Session session();

  Cancellation cancellation();

  /** The HTTP headers that must mirror the request's arguments; null where none must. */
  default @Nullable MultiMap mirroredHeaders() {
    return null;
  }

  /** A header of the HTTP request that carried it. */
  default @Nullable String header(String name) {
    return null;
  }

  default Placement placement() {
    return Placement.HERE;
  }

  /** Whether both requests are known to come from one client. */
  default boolean isSameClient(Caller other) {
    Session session = session();
    return equals(other) || (session != null && session.equals(other.session()));
  }
}
