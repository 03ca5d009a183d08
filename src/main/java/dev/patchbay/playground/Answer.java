package dev.patchbay.playground;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One model's answer to one question.
 *
 * @param unfinished what it had said of a step that was broken off
 * @param note why it failed or stopped, or empty
 * @param withheld the tools that its provider would refuse
 * @param millis spent on the model and the tools, and not on waiting for the user
 */
public record Answer(
    String id,
    Choice choice,
    State state,
    List<Step> steps,
    Draft unfinished,
    String note,
    List<String> withheld,
    long millis) {
  /** How far it has come. */
  public enum State {
    RUNNING,
    /** For the user's word on a call. No thread or process holds it meanwhile. */
    WAITING,
    DONE,
    STOPPED,
    FAILED
  }

  static Answer begin(Choice choice) {
    return new Answer(
        UUID.randomUUID().toString(),
        choice,
        State.RUNNING,
        List.of(),
        Draft.EMPTY,
        "",
        List.of(),
        0);
  }

  public long tokensIn() {
    return steps.stream().mapToLong(step -> step.usage().tokensIn()).sum();
  }

  public long tokensOut() {
    return steps.stream().mapToLong(step -> step.usage().tokensOut()).sum();
  }

  /** All that it said, without the calls. */
  public String text() {
    return Stream.concat(steps.stream().map(Step::words), Stream.of(unfinished))
        .map(Draft::text)
        .filter(text -> !text.isBlank())
        .collect(Collectors.joining("\n\n"));
  }

  public boolean canResume() {
    return state == State.STOPPED || state == State.FAILED;
  }

  Stream<ToolCall> calls() {
    return steps.stream().flatMap(step -> step.calls().stream());
  }

  /** Those of the last step, which alone can be unsettled. */
  List<ToolCall> latestCalls() {
    return steps.isEmpty() ? List.of() : steps.get(steps.size() - 1).calls();
  }

  boolean needsUser() {
    return latestCalls().stream().anyMatch(call -> call.state() == ToolCall.State.WAITING);
  }

  Answer plus(Step step) {
    return withSteps(Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  /** With the user's word on a call; empty if that call is not waiting for one. */
  Optional<Answer> decided(long step, long position, boolean allowed) {
    if (state != State.WAITING
        || step != steps.size() - 1
        || position < 0
        || position >= latestCalls().size()) {
      return Optional.empty();
    }
    return Optional.of(latestCalls().get((int) position))
        .filter(call -> call.state() == ToolCall.State.WAITING)
        .map(call -> with((int) position, call.decided(allowed)));
  }

  /** Replaces one of the latest calls. */
  Answer with(int position, ToolCall call) {
    List<ToolCall> calls = new ArrayList<>(latestCalls());
    calls.set(position, call);
    List<Step> changed = new ArrayList<>(steps);
    changed.add(changed.remove(changed.size() - 1).withCalls(calls));
    return withSteps(changed);
  }

  private Answer withSteps(List<Step> changed) {
    return new Answer(id, choice, state, changed, unfinished, note, withheld, millis);
  }

  Answer in(State next) {
    return new Answer(id, choice, next, steps, Draft.EMPTY, "", withheld, millis);
  }

  Answer brokenOff(State end, Draft said, String why) {
    List<Step> settled =
        steps.stream()
            .map(step -> step.withCalls(step.calls().stream().map(ToolCall::abandoned).toList()))
            .toList();
    return new Answer(id, choice, end, settled, said, why, withheld, millis);
  }

  Answer without(List<String> tools) {
    return new Answer(id, choice, state, steps, unfinished, note, tools, millis);
  }

  Answer after(long moreMillis) {
    return new Answer(id, choice, state, steps, unfinished, note, withheld, millis + moreMillis);
  }
}
