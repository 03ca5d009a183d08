package dev.patchbay.playground;

import dev.langchain4j.data.message.ChatMessage;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Sql;
import dev.patchbay.store.StoreException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes one answer on, between its model and the tools, until it is done or needs the user. Every
 * change is stored before anything follows from it.
 */
final class Run {
  private static final int MOST_STEPS = 20;
  private static final int MOST_CALLS_IN_A_STEP = 32;
  private static final int MOST_PICTURES = 8;

  final String id;
  private final Conversation conversation;
  private final Services services;
  private final Identity user;
  private final BooleanSupplier isSignedIn;

  /** Completes with the note for the user. */
  private final CompletableFuture<String> stopped = new CompletableFuture<>();

  private Answer answer;
  private long countedUntil = Sweep.now();
  private volatile @Nullable Completion completion;

  Run(String id, Services services, User user, Conversation conversation, Answer answer) {
    this.id = id;
    this.services = services;
    this.user = user.identity();
    this.isSignedIn = user.isSignedIn();
    this.conversation = conversation;
    this.answer = answer;
  }

  Draft draft() {
    Completion current = completion;
    return current == null ? Draft.EMPTY : current.draft();
  }

  void stop(String note) {
    stopped.complete(note);
  }

  /** Shows other processes the draft and that the run is alive, and learns if it is to stop. */
  void report() {
    services.store().change(conversation.id(), this::report);
    stopIfSignedOut();
  }

  private void stopIfSignedOut() {
    if (!isSignedIn.getAsBoolean()) {
      stop("You were signed out while the model was answering.");
    }
  }

  private boolean report(Sql sql) throws SQLException {
    Optional<Boolean> stopping = AnswerRows.report(sql, id, draft());
    if (stopping.orElse(true)) {
      stop("");
    }
    return stopping.isPresent();
  }

  void toEnd(Executor threads) {
    Answer end;
    try {
      end = loop(threads);
    } catch (CancellationException | InterruptedException e) {
      end = answer.brokenOff(Answer.State.STOPPED, draft(), stopped.getNow(""));
    } catch (ExecutionException | RuntimeException | StackOverflowError e) {
      Throwable cause = e instanceof ExecutionException ? Objects.requireNonNull(e.getCause()) : e;
      String why = (cause instanceof StoreException ? cause : RpcException.of(cause)).getMessage();
      end = answer.brokenOff(Answer.State.FAILED, draft(), Objects.toString(why));
    }
    save(end, List.of());
  }

  private Answer loop(Executor threads) throws InterruptedException, ExecutionException {
    ProviderApi api =
        services
            .providers()
            .open(Objects.requireNonNull(user.workspace()), answer.choice().provider());
    Prompt prompt = conversation.last().question().prompt();
    Toolset tools =
        new Toolset(services.survey(user, prompt), prompt, api.provider.kind(), services.ranker());
    answer = answer.without(tools.unsuited());
    for (int steps = 0; ; steps++) {
      runTogether(positionsIn(ToolCall.State.READ_ONLY));
      if (answer.needsUser()) {
        checkNotStopped();
        return answer.in(Answer.State.WAITING);
      }
      // These may change things, so they keep the model's order.
      positionsIn(ToolCall.State.ALLOWED).forEach(position -> runTogether(List.of(position)));
      checkNotStopped();
      if (steps == MOST_STEPS) {
        return answer.brokenOff(
            Answer.State.STOPPED,
            Draft.EMPTY,
            "The model has taken " + MOST_STEPS + " steps without finishing.");
      }
      Step step = admit(ask(api, tools, threads), tools);
      completion = null;
      if (step.calls().isEmpty()) {
        return answer.plus(step).in(Answer.State.DONE);
      }
      save(answer.plus(step), List.of());
    }
  }

  /** On a thread of its own, so that a stop interrupts nothing but the request. */
  private Step ask(ProviderApi api, Toolset tools, Executor threads)
      throws InterruptedException, ExecutionException {
    List<OfferedTool> offered = tools.offered(answer);
    boolean seesPictures = api.provider.kind() != ProviderKind.COMPATIBLE;
    List<ChatMessage> messages =
        Transcript.of(
            conversation,
            answer,
            tools.instructions(),
            picture ->
                seesPictures
                    ? new Conversations(services.store()).picture(user, picture)
                    : Optional.empty());
    Completion next = new Completion(api, answer.choice().model());
    FutureTask<Step> request = new FutureTask<>(() -> next.await(messages, offered));
    completion = next;
    var unused = stopped.thenRun(() -> request.cancel(true));
    threads.execute(request);
    return request.get();
  }

  private static Step admit(Step step, Toolset tools) throws InterruptedException {
    List<ToolCall> calls = new ArrayList<>();
    for (ToolCall call : step.calls()) {
      calls.add(
          calls.size() < MOST_CALLS_IN_A_STEP
              ? tools.admit(call)
              : call.ended(
                  ToolCall.State.NOT_RUN,
                  "The call was not run, as a step may have " + MOST_CALLS_IN_A_STEP + " calls."));
    }
    return step.withCalls(calls);
  }

  private List<Integer> positionsIn(ToolCall.State state) {
    List<ToolCall> calls = answer.latestCalls();
    return IntStream.range(0, calls.size())
        .filter(i -> calls.get(i).state() == state)
        .boxed()
        .toList();
  }

  private void runTogether(List<Integer> positions) {
    if (positions.isEmpty()) {
      return;
    }
    checkNotStopped();
    Answer running = answer;
    for (int position : positions) {
      running =
          running.with(position, running.latestCalls().get(position).in(ToolCall.State.RUNNING));
    }
    save(running, List.of());
    checkNotStopped();
    long startedAt = Sweep.now();
    Map<Integer, CompletableFuture<Map.Entry<Message, Long>>> outcomes = new LinkedHashMap<>();
    for (int position : positions) {
      ToolCall call = answer.latestCalls().get(position);
      outcomes.put(
          position,
          services
              .call(user, call.tool(), call.parsedArguments().orElseThrow(), stopped)
              .thenApply(response -> Map.entry(response, Sweep.now() - startedAt)));
    }
    outcomes.forEach(
        (position, outcome) ->
            settle(position, outcome.join().getKey(), outcome.join().getValue()));
  }

  private void settle(int position, Message response, long millis) {
    ToolCall call = answer.latestCalls().get(position);
    ToolResult result =
        ToolResult.of(
            response, MOST_PICTURES - answer.calls().mapToLong(each -> each.images().size()).sum());
    ToolCall ended =
        response.isError() && stopped.isDone()
            ? call.abandoned()
            : call.ended(
                result.failed() ? ToolCall.State.FAILED : ToolCall.State.DONE,
                result.text(),
                result.pictures().stream().map(Picture::id).toList(),
                millis);
    save(answer.with(position, ended), result.pictures());
  }

  private void checkNotStopped() {
    stopIfSignedOut();
    if (stopped.isDone()) {
      throw new CancellationException();
    }
  }

  /** Stores nothing once the conversation is deleted, or another run has taken the answer. */
  private void save(Answer changed, List<Picture> pictures) {
    long now = Sweep.now();
    answer = changed.after(now - countedUntil);
    countedUntil = now;
    services
        .store()
        .change(
            conversation.id(),
            sql -> {
              if (report(sql)) {
                for (Picture picture : pictures) {
                  Conversations.addPicture(sql, conversation.id(), picture);
                }
                AnswerRows.save(sql, answer);
              }
            });
  }
}
