package dev.patchbay.library;

import dev.patchbay.protocol.Identity;
import java.util.List;
import java.util.stream.Stream;

/**
 * Someone who uses the library. This is the one definition of what they may see and change: every
 * query starts from one of its conditions.
 *
 * @param feeds the indexed servers whose resources they may read; see {@link Feed#key}
 */
public record Viewer(String workspace, String user, List<String> feeds) {
  /** The operator and the keyless client on their machine are one person. */
  public static Viewer of(String workspace, String user) {
    return new Viewer(
        workspace, user.equals(Identity.LOCAL.user()) ? Identity.OPERATOR.user() : user, List.of());
  }

  /** Sees just what everyone in the workspace does, since no user has an empty name. */
  static Viewer anyoneIn(String workspace) {
    return of(workspace, "");
  }

  /** Also sees the resources of the indexed servers that those patterns of a key open. */
  public Viewer reading(List<Feed> indexed, List<String> patterns) {
    return new Viewer(
        workspace,
        user,
        indexed.stream().filter(feed -> feed.isOpenTo(patterns)).map(Feed::key).toList());
  }

  Condition sees() {
    return Condition.of(
            "(d.visibility = 'public' OR (d.workspace = ? AND (d.visibility = 'workspace' OR d.owner = ?)))",
            workspace,
            user)
        .and(
            Condition.among(
                "d.feed IN (%s)", Stream.concat(Stream.of(""), feeds.stream()).toList()));
  }

  /** Leaves out servers' resources. */
  Condition seesStored() {
    return sees().and("d.feed = ''");
  }

  Condition changes() {
    return seesStored().and("d.workspace = ?", workspace);
  }
}
