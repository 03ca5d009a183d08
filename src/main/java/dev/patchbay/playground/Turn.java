package dev.patchbay.playground;

import java.util.List;

/** A question, and each model's answer to it. */
public record Turn(Question question, List<Answer> answers) {
  public boolean isRunning() {
    return answers.stream().anyMatch(answer -> answer.state() == Answer.State.RUNNING);
  }
}
