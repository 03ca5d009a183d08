package dev.patchbay.endpoint;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import java.util.Optional;

/** Knows the credentials that let a client in. It is asked on the event loop. */
public interface Access {
  Access NONE = new Access() {};

  /** While this is false, a client on the same machine may come without any. */
  default boolean hasCredentials() {
    return false;
  }

  /** Whose bearer token this is; empty if it is nobody's. */
  default Future<Optional<Identity>> identify(String token) {
    return Future.succeededFuture(Optional.empty());
  }

  /** Whether the token is of a kind that Patchbay gives out, valid or not. */
  default boolean isOwnKind(String token) {
    return false;
  }

  /** Why nobody can be let in for now, if that is so. It is no fault of theirs. */
  default Optional<RpcException> outage() {
    return Optional.empty();
  }

  /** False once an identity that this gave is revoked or has expired. */
  default boolean stillAdmits(Identity identity) {
    return false;
  }
}
