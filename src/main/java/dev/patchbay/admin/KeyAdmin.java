package dev.patchbay.admin;

import dev.patchbay.access.Key;
import dev.patchbay.access.Keys;
import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes, lists and revokes the keys of an admin's workspace. */
public record KeyAdmin(Running running, Keys keys) {

  /** The newest first. */
  public List<Key> all(Identity who) {
    String workspace = running.managedBy(who);
    return keys.all().stream()
        .filter(key -> workspace.equals(key.identity().workspace()))
        .sorted(Comparator.comparingLong(Key::createdAt).reversed())
        .toList();
  }

  /**
   * Makes a key for the admin's own workspace. It ends no later than the key that made it.
   *
   * @param user null for a user of its own
   * @param expiresAt milliseconds since 1970, or {@link Key#NEVER}
   */
  public Keys.Issued create(
      Identity who, @Nullable String user, List<String> tools, boolean admin, long expiresAt) {
    String workspace = running.managedBy(who);
    if (user != null && !Running.isOperator(who) && !user.equals(who.user())) {
      throw RpcException.forbidden(
          "Only the operator may make a key for another user, as it opens that user's sign-ins and documents. Leave the user out.");
    }
    long end =
        all(who).stream()
            .filter(key -> key.identity().id().equals(who.id()))
            .mapToLong(Key::expiresAt)
            .reduce(expiresAt, Math::min);
    Keys.Issued issued = keys.create(checked(new Keys.Grant(workspace, user, tools, admin, end)));
    running.catchUp();
    return issued;
  }

  /** Refuses what no key may be made for, whoever asks. */
  public static Keys.Grant checked(Keys.Grant grant) {
    if (grant.user() != null && !grant.user().matches("[^\\p{Cc}]{1,255}")) {
      throw new ConfigException("A user's name is one line of up to 255 characters.");
    }
    if (grant.tools().isEmpty() || grant.tools().stream().anyMatch(String::isBlank)) {
      throw new ConfigException(
          "The tools have an empty pattern. Write one such as files__*, or * for all.");
    }
    if (grant.expiresAt() <= System.currentTimeMillis()) {
      throw new ConfigException(
          "The key would expire at "
              + Instant.ofEpochMilli(grant.expiresAt())
              + ", which has passed. Give a later time.");
    }
    return grant;
  }

  public void revoke(Identity who, String id) {
    if (all(who).stream().noneMatch(key -> key.identity().id().equals(id))) {
      throw RpcException.invalidRequest("This workspace has no such key.").status(404);
    }
    keys.revoke(id);
    running.catchUp();
  }
}
