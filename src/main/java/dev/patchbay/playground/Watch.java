package dev.patchbay.playground;

import dev.patchbay.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells what has changed in the answers of one turn, whichever process runs them. */
public final class Watch {
  /** Hears of changes. */
  public interface Listener {
    /** Its draft is empty again. */
    void changed(Answer answer);

    void drafted(String answerId, Draft draft);
  }

  private final Store store;
  private final Runs runs;
  private final String conversation;
  private final int turn;
  private final Map<String, AnswerRows.Pulse> seen = new HashMap<>();

  Watch(Store store, Runs runs, String conversation, int turn) {
    this.store = store;
    this.runs = runs;
    this.conversation = conversation;
    this.turn = turn;
  }

  /** At first, everything has changed. Gives whether any answer is still running. */
  public boolean poll(Listener listener) {
    List<AnswerRows.Pulse> pulses =
        store.read(List.of(), sql -> AnswerRows.pulses(sql, conversation, turn));
    for (AnswerRows.Pulse stored : pulses) {
      String run = stored.run();
      Draft draft =
          run == null ? Draft.EMPTY : runs.find(run).map(Run::draft).orElse(stored.draft());
      AnswerRows.Pulse before =
          seen.put(
              stored.answer(), new AnswerRows.Pulse(stored.answer(), stored.version(), run, draft));
      boolean changed =
          before == null
              || before.version() != stored.version()
              || !Objects.equals(before.run(), run);
      if (changed) {
        store.read(List.<Answer>of(), sql -> AnswerRows.ofTurn(sql, conversation, turn)).stream()
            .filter(answer -> answer.id().equals(stored.answer()))
            .forEach(listener::changed);
      }
      // A draft is emptied a moment before its step is stored, which must not show as a gap.
      if (!draft.equals(Draft.EMPTY)
          && (before == null || changed || !draft.equals(before.draft()))) {
        listener.drafted(stored.answer(), draft);
      }
    }
    return pulses.stream().anyMatch(pulse -> pulse.run() != null);
  }
}
