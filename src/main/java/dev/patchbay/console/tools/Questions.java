package dev.patchbay.console.tools;

import dev.patchbay.console.Problem;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Visit;
import dev.patchbay.console.form.Filled;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The questions that are open on this node. An answer comes in a request of its own. */
public final class Questions {
  private final Map<String, Question> open = new ConcurrentHashMap<>();
  private final Supplier<String> ids;

  /** Each id must lead a request that has it to this node. */
  public Questions(Supplier<String> ids) {
    this.ids = ids;
  }

  Question open(Identity asked, Fields params, CompletableFuture<Fields> answer) {
    Question question = new Question(ids.get(), asked, params, answer);
    open.put(question.id(), question);
    var unused = answer.whenComplete((result, withdrawn) -> open.remove(question.id()));
    return question;
  }

  Reply answer(Visit visit) {
    Question question = open.get(visit.text("nodeId"));
    if (question == null || !question.asked().id().equals(visit.identity().id())) {
      throw Problem.invalid("The server no longer waits for this answer.");
    }
    String action = visit.text("action");
    if (!List.of("accept", "decline", "cancel").contains(action)) {
      throw Problem.invalid("The action is '" + action + "'. Use accept, decline or cancel.");
    }
    Fields result = Fields.of("action", action);
    if (action.equals("accept") && !question.isVisit()) {
      Filled filled = question.form().read(visit::texts);
      if (!filled.problems().isEmpty()) {
        return ToolPages.mistakesIn(filled);
      }
      result = result.with("content", filled.value());
    }
    question.answer().complete(result);
    return Reply.NOTHING;
  }
}
