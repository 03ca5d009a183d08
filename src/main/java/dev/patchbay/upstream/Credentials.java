package dev.patchbay.upstream;

import dev.patchbay.config.ServerConfig;
import io.vertx.core.Future;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The credentials for one remote server that its entry does not hold. They are asked for on the
 * event loop.
 */
public interface Credentials {
  /** Knows whose credentials go with which server. */
  interface Source {
    Source NONE = (scope, server) -> null;

    /** Null if the server has no use for any. */
    @Nullable Credentials of(Scope scope, ServerConfig server);

    /** Where the scope's user can sign in to the server; null if there is no such page. */
    default @Nullable String signInPage(Scope scope, ServerConfig server) {
      return null;
    }
  }

  /** To send with the next request. */
  Future<Map<String, String>> headers();

  /**
   * The server has turned a request away, without acting on it. Succeeds if it is worth another
   * try. A failure's message reads on from the server's name.
   */
  Future<Void> refused(Challenge challenge, Map<String, String> sent);

  /** Blots these credentials out of what the server has said. */
  String redact(String text);
}
