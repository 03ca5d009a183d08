package dev.patchbay.playground;

import dev.langchain4j.data.message.ChatMessage;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.StoreException;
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
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Takes one answer on, between its model and the tools, until it is done or needs the user. Every
 * change is stored before anything follows from it.
 */
record ToolLoop(Run run, Services services, Executor threads) {
  private static final int MOST_STEPS = 20;
  private static final int MOST_PICTURES = 8;

  private record Outcome(Message response, long millis) {}

  void toEnd() {
    Answer end;
    try {
      end = takeSteps();
    } catch (CancellationException | InterruptedException e) {
      end = run.answer().brokenOff(Answer.State.STOPPED, run.draft(), run.stopped.getNow(""));
    } catch (ExecutionException | RuntimeException e) {
      Throwable cause = e instanceof ExecutionException ? Objects.requireNonNull(e.getCause()) : e;
      String why = (cause instanceof StoreException ? cause : RpcException.of(cause)).getMessage();
      end = run.answer().brokenOff(Answer.State.FAILED, run.draft(), Objects.toString(why));
      run.stop("");
    }
    run.save(end);
  }

  private Answer takeSteps() throws InterruptedException, ExecutionException {
    ProviderApi api =
        services
            .providers()
            .open(Objects.requireNonNull(run.user.workspace()), run.answer().choice().provider());
    Prompt prompt = run.conversation.last().question().prompt();
    Toolset tools =
        new Toolset(
            services.survey(run.user, prompt), prompt, api.provider.kind(), services.ranker());
    if (!tools.unsuited().equals(run.answer().withheld())) {
      run.save(run.answer().without(tools.unsuited()));
    }
    for (int steps = 0; ; steps++) {
      callTogether(positionsIn(ToolCall.State.READ_ONLY));
      if (run.answer().needsUser()) {
        run.checkNotStopped();
        return run.answer().in(Answer.State.WAITING);
      }
      // These may change things, so they keep the model's order.
      positionsIn(ToolCall.State.ALLOWED).forEach(position -> callTogether(List.of(position)));
      run.checkNotStopped();
      if (steps == MOST_STEPS) {
        return run.answer()
            .brokenOff(
                Answer.State.STOPPED,
                Draft.EMPTY,
                "The model has taken " + MOST_STEPS + " steps without finishing.");
      }
      Step step = tools.admit(ask(api, tools));
      if (step.calls().isEmpty()) {
        return run.answer().plus(step).in(Answer.State.DONE);
      }
      run.save(run.answer().plus(step));
    }
  }

  /** On a thread of its own, so that a stop interrupts nothing but the request. */
  private Step ask(ProviderApi api, Toolset tools) throws InterruptedException, ExecutionException {
    List<OfferedTool> offered = tools.offered(run.answer());
    // Nothing tells whether such a model can see, and one that cannot refuses the whole request.
    Function<String, Optional<Picture>> pictures =
        api.provider.kind() == ProviderKind.COMPATIBLE
            ? id -> Optional.empty()
            : id -> services.conversations().picture(run.user, id);
    List<ChatMessage> messages =
        Transcript.of(run.conversation, run.answer(), tools.instructions(), pictures);
    Completion completion = new Completion(api, run.answer().choice().model());
    FutureTask<Step> request = new FutureTask<>(() -> completion.await(messages, offered));
    run.showDraftOf(completion::draft);
    var unused = run.stopped.thenRun(() -> request.cancel(true));
    threads.execute(request);
    return request.get();
  }

  private List<Integer> positionsIn(ToolCall.State state) {
    List<ToolCall> calls = run.answer().latestCalls();
    return IntStream.range(0, calls.size())
        .filter(i -> calls.get(i).state() == state)
        .boxed()
        .toList();
  }

  private void callTogether(List<Integer> positions) {
    if (positions.isEmpty()) {
      return;
    }
    run.checkNotStopped();
    List<ToolCall> calls = run.answer().latestCalls();
    Answer running = run.answer();
    for (int position : positions) {
      running = running.with(position, calls.get(position).in(ToolCall.State.RUNNING));
    }
    run.save(running);
    run.checkNotStopped();
    Map<Integer, CompletableFuture<Outcome>> outcomes = new LinkedHashMap<>();
    positions.forEach(position -> outcomes.put(position, send(calls.get(position))));
    outcomes.forEach((position, outcome) -> settle(position, outcome.join()));
  }

  private CompletableFuture<Outcome> send(ToolCall call) {
    long startedAt = Sweep.now();
    return services
        .call(run.user, call.tool(), call.parsedArguments().orElseThrow(), run.stopped)
        .thenApply(response -> new Outcome(response, Sweep.now() - startedAt));
  }

  private void settle(int position, Outcome outcome) {
    Answer answer = run.answer();
    ToolCall call = answer.latestCalls().get(position);
    long pictures = answer.calls().mapToLong(each -> each.images().size()).sum();
    ToolResult result = ToolResult.of(outcome.response, MOST_PICTURES - pictures);
    boolean wasCancelled = outcome.response.isError() && run.stopped.isDone();
    run.save(
        answer.with(
            position, wasCancelled ? call.abandoned() : call.answered(result, outcome.millis)),
        result.pictures());
  }
}
