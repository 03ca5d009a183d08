package dev.patchbay.playground;

import java.util.List;

/** A user's conversation, whole. It has at least one turn, and only the last can still change. */
public record Conversation(String id, String title, List<Turn> turns) {
  /**
   * What a list shows of one.
   *
   * @param models their names, in words
   */
  public record Summary(String id, String title, String models, int turns, long updatedAt) {}

  public Turn last() {
    return turns.get(turns.size() - 1);
  }

  /** Their numbers run on from turn to turn, so a citation stays clear. */
  public List<Source> sources() {
    return turns.stream().flatMap(turn -> turn.question().sources().stream()).toList();
  }
}
