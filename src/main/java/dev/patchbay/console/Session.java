package dev.patchbay.console;

import dev.patchbay.protocol.Identity;
import java.util.List;

/**
 * A browser that has signed in.
 *
 * @param secret its cookie's value
 * @param identity its user, in the chosen workspace
 */
record Session(String secret, Identity identity, List<String> workspaces) {
  @Override
  public String toString() {
    return identity.user();
  }
}
