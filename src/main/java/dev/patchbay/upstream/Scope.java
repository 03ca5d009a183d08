package dev.patchbay.upstream;

import dev.patchbay.config.ServerConfig;
import org.jspecify.annotations.Nullable;

/**
 * Whom a server is run for.
 *
 * @param user null for all in the workspace
 */
public record Scope(String workspace, @Nullable String user) {
  /** The scope in which this user gets the server. */
  public static Scope of(ServerConfig server, String workspace, String user) {
    return new Scope(workspace, server.isPersonal() ? user : null);
  }
}
