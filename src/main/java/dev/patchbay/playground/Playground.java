package dev.patchbay.playground;

import dev.patchbay.builtin.BuiltinTool;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * What a user does in a conversation. All its state is in the store, so any process can serve any
 * request. Every method blocks, and an identity must name its workspace.
 */
public final class Playground {
  private static final int MOST_TURNS = 100;
  private static final int MOST_RUNNING = 12;
  private static final int LONGEST_QUERY = 990;

  private final Services services;
  private final Conversations conversations;
  private final Runs runs = new Runs();

  /** A change to the conversation, in a transaction. It gives the answers that are now to run. */
  private interface Move {
    List<Answer> make(Sql sql) throws SQLException;
  }

  public Playground(Services services) {
    this.services = services;
    this.conversations = new Conversations(services.store());
  }

  public Conversations conversations() {
    return conversations;
  }

  /** Starts a conversation, and gives its id. */
  public String begin(User user, Prompt prompt) {
    String id = UUID.randomUUID().toString();
    Turn turn = turnFor(user.identity(), prompt, 1);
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
    Conversation before = conversations.get(user.identity(), id);
    if (before.turns().size() >= MOST_TURNS) {
      throw RpcException.invalidParams(
          "A conversation may have " + MOST_TURNS + " messages of yours. Start a new one.");
    }
    Turn turn = turnFor(user.identity(), prompt, before.sources().size() + 1);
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

  private Turn turnFor(Identity user, Prompt prompt, int firstSource) {
    return new Turn(
        prompt.library()
            ? withPassages(user, prompt, firstSource)
            : new Question(prompt, List.of(), ""),
        prompt.models().stream().map(Answer::begin).toList());
  }

  private Question withPassages(Identity user, Prompt prompt, int firstSource) {
    Fields search =
        Fields.of("query", Texts.shorten(prompt.text(), LONGEST_QUERY))
            .with("limit", Source.PER_QUESTION);
    Message response =
        services
            .call(user, BuiltinTool.RAG_QUERY.toolName(), search, new CompletableFuture<>())
            .join();
    if (response.isError()) {
      return new Question(
          prompt,
          List.of(),
          "The library could not be searched. " + response.error().text("message"));
    }
    Fields found = response.result().fields("structuredContent");
    List<Source> sources = Source.allOf(found, firstSource);
    return new Question(
        prompt,
        sources,
        sources.isEmpty()
            ? "Nothing in the library matches."
            : Objects.toString(found.text("note"), ""));
  }

  /** Gives the user's word on a call. The answer goes on once none is left waiting. */
  public void decide(
      User user, String id, String answerId, long step, long position, boolean allowed) {
    play(
        user,
        id,
        sql -> {
          Answer answer = latest(sql, user.identity(), id, answerId);
          List<ToolCall> calls = answer.latestCalls();
          if (answer.state() != Answer.State.WAITING
              || step != answer.steps().size() - 1
              || position < 0
              || position >= calls.size()
              || calls.get((int) position).state() != ToolCall.State.WAITING) {
            throw outOfDate();
          }
          ToolCall call = calls.get((int) position);
          Answer decided =
              answer.with(
                  (int) position,
                  allowed
                      ? call.in(ToolCall.State.ALLOWED)
                      : call.ended(ToolCall.State.NOT_RUN, "The user did not allow this call."));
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
    services
        .store()
        .change(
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
    return new Watch(services.store(), runs, conversation.id(), conversation.turns().size());
  }

  private void play(User user, String id, Move move) {
    services
        .store()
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
              byRun.forEach(
                  (run, answer) -> claimed.add(new Run(run, services, user, conversation, answer)));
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
