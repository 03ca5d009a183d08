package dev.patchbay.playground;

import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What a user does in a conversation. All its state is in the store, so any process can serve any
 * request. Every method blocks, and an identity must name its workspace.
 */
public final class Playground {
  private static final int MOST_TURNS = 100;
  private static final int MOST_RUNNING = 12;

  private final Services services;
  private final Store store;
  private final Runs runs;

  /** A change to the conversation, in a transaction. It gives the answers that are now to run. */
  private interface Move {
    List<Answer> make(Sql sql) throws SQLException;
  }

  public Playground(Services services) {
    this.services = services;
    this.store = services.store();
    this.runs = new Runs(services);
  }

  /** Starts a conversation, and gives its id. */
  public String begin(User user, Prompt prompt) {
    String id = UUID.randomUUID().toString();
    Turn turn = turnFor(user, prompt, 1);
    play(
        user,
        id,
        sql -> {
          Conversations.addTurn(sql, user.identity(), id, 1, turn);
          return turn.answers();
        });
    return id;
  }

  /** Calls that still wait for the user's word are not run. */
  public void ask(User user, String id, Prompt prompt) {
    Conversation before = services.conversations().get(user.identity(), id);
    if (before.turns().size() >= MOST_TURNS) {
      throw RpcException.invalidParams(
          "A conversation may have " + MOST_TURNS + " messages of yours. Start a new one.");
    }
    Turn turn = turnFor(user, prompt, before.sources().size() + 1);
    play(
        user,
        id,
        sql -> {
          Conversation now = Conversations.get(sql, user.identity(), id);
          if (now.last().isRunning() || now.turns().size() != before.turns().size()) {
            throw RpcException.invalidParams(
                "A model is still answering. Wait for it, or stop it.");
          }
          for (Answer answer : now.last().answers()) {
            AnswerRows.save(sql, stoppedIfWaiting(answer));
          }
          Conversations.addTurn(sql, user.identity(), id, now.turns().size() + 1, turn);
          return turn.answers();
        });
  }

  private Turn turnFor(User user, Prompt prompt, int firstSource) {
    return new Turn(
        services.question(user.identity(), prompt, firstSource),
        prompt.models().stream().map(Answer::begin).toList());
  }

  /** Gives the user's word on a call. The answer goes on once none is left waiting. */
  public void decide(
      User user, String id, String answerId, long step, long position, boolean allowed) {
    play(
        user,
        id,
        sql -> {
          Answer decided =
              latest(sql, user.identity(), id, answerId)
                  .decided(step, position, allowed)
                  .orElseThrow(Playground::outOfDate);
          if (decided.needsUser()) {
            AnswerRows.save(sql, decided);
            return List.of();
          }
          return restart(sql, decided);
        });
  }

  /** Asks the model again, from the last step that it finished. No call is repeated by this. */
  public void resume(User user, String id, String answerId) {
    play(
        user,
        id,
        sql -> {
          Answer answer = latest(sql, user.identity(), id, answerId);
          if (!answer.canResume()) {
            throw outOfDate();
          }
          return restart(sql, answer);
        });
  }

  private static List<Answer> restart(Sql sql, Answer answer) throws SQLException {
    Answer running = answer.in(Answer.State.RUNNING);
    AnswerRows.save(sql, running);
    return List.of(running);
  }

  /**
   * A run in another process stops with its next report.
   *
   * @param answerId empty for every answer
   */
  public void stop(Identity user, String id, String answerId) {
    List<String> asked = new ArrayList<>();
    store.change(
        id,
        sql -> {
          for (Answer answer : Conversations.get(sql, user, id).last().answers()) {
            if (answerId.isEmpty() || answerId.equals(answer.id())) {
              AnswerRows.save(sql, stoppedIfWaiting(answer));
              AnswerRows.askToStop(sql, answer).ifPresent(asked::add);
            }
          }
        });
    asked.forEach(run -> runs.find(run).ifPresent(here -> here.stop("")));
  }

  /** Stops the runs of this process. It does not block. */
  public void windDown() {
    runs.stopAll("Patchbay was stopped while the model was answering.");
  }

  /** Follows the last turn of a conversation that its user has been given. */
  public Watch watch(Conversation conversation) {
    return new Watch(store, runs, conversation.id(), conversation.turns().size());
  }

  private void play(User user, String id, Move move) {
    store
        .write(
            id,
            sql -> {
              List<Run> claimed = new ArrayList<>();
              List<Answer> answers = move.make(sql);
              if (AnswerRows.runningFor(sql, user.identity()) + answers.size() > MOST_RUNNING) {
                throw RpcException.limitReached(
                    429,
                    1,
                    "You may have "
                        + MOST_RUNNING
                        + " answers running at once. Wait for one, or stop it.");
              }
              Map<String, Answer> byRun = new LinkedHashMap<>();
              for (Answer answer : answers) {
                byRun.put(AnswerRows.claim(sql, answer), answer);
              }
              Conversation conversation = Conversations.get(sql, user.identity(), id);
              Conversations.noteTools(sql, user.identity(), id);
              byRun.forEach(
                  (run, answer) -> claimed.add(new Run(run, store, user, conversation, answer)));
              return claimed;
            })
        .forEach(runs::start);
  }

  private static Answer latest(Sql sql, Identity user, String id, String answerId)
      throws SQLException {
    return Conversations.get(sql, user, id).last().answers().stream()
        .filter(answer -> answer.id().equals(answerId))
        .findFirst()
        .orElseThrow(Playground::outOfDate);
  }

  private static Answer stoppedIfWaiting(Answer answer) {
    return answer.state() == Answer.State.WAITING
        ? answer.brokenOff(Answer.State.STOPPED, Draft.EMPTY, "")
        : answer;
  }

  private static RpcException outOfDate() {
    return RpcException.invalidParams(
        "The conversation has moved on since this page showed it. Reload the page.");
  }
}
