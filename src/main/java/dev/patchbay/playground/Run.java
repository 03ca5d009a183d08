package dev.patchbay.playground;

import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Identity;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * This process's hold on one answer. One thread changes the answer, and any may watch or stop it.
 */
final class Run {
  final String id;
  final Identity user;
  final Conversation conversation;

  /** Completes with the note for the user. */
  final CompletableFuture<String> stopped = new CompletableFuture<>();

  private final Store store;
  private final BooleanSupplier isSignedIn;
  private Answer answer;
  private long countedUntil = Sweep.now();
  private volatile Supplier<Draft> draft = () -> Draft.EMPTY;

  Run(String id, Store store, User user, Conversation conversation, Answer answer) {
    this.id = id;
    this.store = store;
    this.user = user.identity();
    this.isSignedIn = user.isSignedIn();
    this.conversation = conversation;
    this.answer = answer;
  }

  Answer answer() {
    return answer;
  }

  Draft draft() {
    return draft.get();
  }

  /** Until the next save. */
  void showDraftOf(Supplier<Draft> step) {
    draft = step;
  }

  void stop(String note) {
    stopped.complete(note);
  }

  void checkNotStopped() {
    stopIfSignedOut();
    if (stopped.isDone()) {
      throw new CancellationException();
    }
  }

  private void stopIfSignedOut() {
    if (!isSignedIn.getAsBoolean()) {
      stop("You were signed out while the model was answering.");
    }
  }

  /** Shows other processes the draft and that the run is alive, and learns if it is to stop. */
  void report() {
    store.change(conversation.id(), this::renew);
    stopIfSignedOut();
  }

  private boolean renew(Sql sql) throws SQLException {
    Optional<Boolean> stopping = AnswerRows.report(sql, id, draft());
    if (stopping.orElse(true)) {
      stop("");
    }
    return stopping.isPresent();
  }

  void save(Answer changed) {
    save(changed, List.of());
  }

  /** Stores nothing once the conversation is deleted, or another run has taken the answer. */
  void save(Answer changed, List<Picture> pictures) {
    long now = Sweep.now();
    answer = changed.after(now - countedUntil);
    countedUntil = now;
    draft = () -> Draft.EMPTY;
    store.change(
        conversation.id(),
        sql -> {
          if (renew(sql)) {
            for (Picture picture : pictures) {
              Conversations.addPicture(sql, conversation.id(), picture);
            }
            AnswerRows.save(sql, answer);
          }
        });
  }
}
