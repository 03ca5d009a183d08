package dev.patchbay.activity;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whose calls some tallies count.
 *
 * @param user null for everyone in the workspace
 */
record Owner(String workspace, @Nullable String user) {
  long id() {
    return user == null ? Ids.of(workspace) : Ids.of(workspace, user);
  }

  /** More grains make a period quicker to add up, and a batch slower to write. */
  List<Grain> grains() {
    return user == null ? List.of(Grain.values()) : Grain.SHOWN;
  }

  /** The owner's tallies of one grain, from one moment up to but not including another. */
  Condition tallies(Grain grain, long from, long until) {
    List<Long> starts = grain.starts(from, until);
    return new Condition()
        .and("grain = ?", grain.name())
        .in("starts_at", starts)
        .and("owner = ?", id());
  }
}
