package dev.patchbay.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who a client is, and what it may reach.
 *
 * @param id a key's id, or a word for one of the ways in that need no key
 * @param workspace null to follow the active one
 * @param tools patterns for the names that it may see and call
 * @param expiresAt when its token ends, and its open streams with it, in milliseconds since 1970
 */
public record Identity(
    String id,
    String user,
    @Nullable String workspace,
    List<String> tools,
    boolean admin,
    long expiresAt) {
  public static final List<String> EVERY_TOOL = List.of("*");

  /** The client on stdio, and the command line. */
  public static final Identity OPERATOR =
      new Identity("operator", "operator", null, EVERY_TOOL, true);

  /** An HTTP client on this machine, while there are no keys. */
  public static final Identity LOCAL = new Identity("local", "local", null, EVERY_TOOL, false);

  /** Anyone, where the lists are public. */
  public static final Identity PUBLIC = new Identity("public", "public", null, EVERY_TOOL, false);

  /** One that lasts until it is withdrawn. */
  public Identity(
      String id, String user, @Nullable String workspace, List<String> tools, boolean admin) {
    this(id, user, workspace, tools, admin, Long.MAX_VALUE);
  }

  /** Whether two requests that bear it are known to come from the same user. */
  public boolean isAuthenticated() {
    return !id.equals(LOCAL.id) && !isPublic();
  }

  public boolean isPublic() {
    return id.equals(PUBLIC.id);
  }

  public boolean isRestricted() {
    return !tools.equals(EVERY_TOOL);
  }
}
