package dev.patchbay.upstream;

import dev.patchbay.io.RecentMap;
import dev.patchbay.io.Sweep;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Cancellation;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Peer;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes what a server says unasked to the client that it is for, and never guesses.
 *
 * <p>On a shared stream a legacy server's question or log line names no call. It is delivered only
 * if all unanswered calls are one client's. Once a server has asked that way, clients take turns.
 */
final class Audience {
  private static final int REMEMBERED = 1024;

  private record Question(@Nullable Call call, Cancellation withdrawn, long askedAt) {}

  private record TaskProgress(Session session, Json token) {}

  private final Collection<Call> unanswered;
  private final @Nullable Session owner;
  private final Transport transport;
  private final ServerLog log;
  private final BiConsumer<Topic, Message> followers;
  private final Map<Json, Question> questions = new HashMap<>();
  private final Map<String, Session> urlElicitations = new RecentMap<>(REMEMBERED);
  private final Map<Long, TaskProgress> taskProgress = new RecentMap<>(REMEMBERED);
  private final Map<Topic, Session> taskOwners = new RecentMap<>(REMEMBERED);
  private boolean takingTurns;

  /** The owner is the one client that uses the connection, if it is not shared. */
  Audience(
      Collection<Call> unanswered,
      @Nullable Session owner,
      Transport transport,
      ServerLog log,
      BiConsumer<Topic, Message> followers) {
    this.followers = followers;
    this.unanswered = unanswered;
    this.owner = owner;
    this.transport = transport;
    this.log = log;
  }

  /**
   * Whether the call may be sent now. It may not pass others that wait, unless its client has a
   * question open, which the call may be needed to answer.
   */
  boolean admits(Call call, boolean firstInLine) {
    if (!takingTurns || call.caller == null || !call.mayAsk()) {
      return true;
    }
    boolean answering = false;
    for (Call other : unanswered) {
      if (other.caller != null && other.mayAsk() && !other.caller.isSameClient(call.caller)) {
        return false;
      }
      answering |= other.openQuestions > 0;
    }
    return firstInLine || answering;
  }

  void receive(Message message, boolean onSharedStream, @Nullable Call streamsCall) {
    if (message.is(Method.PING)) {
      transport.send(Message.result(Fields.EMPTY).withId(message.id()));
    } else if (message.isRequest()) {
      ask(message, onSharedStream ? asker(message) : streamsCall);
    } else if (message.is(Method.CANCELLED)) {
      Question question = questions.remove(message.params().get("requestId"));
      if (question != null) {
        question.withdrawn.cancel(Cancellation.reasonOf(message));
      }
    } else if (message.is(Method.ELICITATION_COMPLETE)) {
      Session asked = urlElicitations.remove(message.params().text("elicitationId"));
      tell(message, asked != null ? asked : owner);
    } else if (!toFollowers(message)) {
      tell(message, peerOf(onSharedStream ? onlyClientsCall(call -> true) : streamsCall));
    }
  }

  /** What names a resource or a task goes to those who follow it, whoever is calling. */
  private boolean toFollowers(Message notification) {
    Topic topic = Topic.of(notification);
    topic = topic != null ? topic : Topic.relatedTask(notification);
    if (topic != null) {
      followers.accept(topic, notification);
    }
    return topic != null;
  }

  private void tell(Message notification, @Nullable Peer peer) {
    if (peer != null) {
      peer.tell(notification);
    } else {
      log.note(notification.method(), notification.params()::toBytes);
    }
  }

  private @Nullable Peer peerOf(@Nullable Call call) {
    return call != null && call.caller != null && call.isLive() ? call.caller : owner;
  }

  /** A question about a task belongs to whoever awaits that task, whatever else is in flight. */
  private @Nullable Call asker(Message question) {
    Topic task = Topic.relatedTask(question);
    if (task != null) {
      return onlyClientsCall(call -> task.name().equals(call.request.params().text("taskId")));
    }
    if (owner == null && !takingTurns && !question.is(Method.LIST_ROOTS)) {
      takingTurns = true;
      log.warn(
          "asks questions without saying for which call, so clients now take turns with it."
              + " Set \"isolation\": \"session\" to serve them at once.");
    }
    return onlyClientsCall(Call::mayAsk);
  }

  /** The latest live one of the matching calls, provided that they are all one client's. */
  private @Nullable Call onlyClientsCall(Predicate<Call> matching) {
    Caller client = null;
    Call live = null;
    for (Call call : unanswered) {
      if (call.caller != null && matching.test(call)) {
        if (client != null && !client.isSameClient(call.caller)) {
          return null;
        }
        client = call.caller;
        live = call.isLive() ? call : live;
      }
    }
    return live;
  }

  private void ask(Message request, @Nullable Call call) {
    Peer peer = peerOf(call);
    peer = peer != null ? peer : taskOwners.get(Topic.relatedTask(request));
    Json id = request.id();
    if (owner == null && request.is(Method.LIST_ROOTS)) {
      refuse(id, ErrorCode.METHOD_NOT_FOUND, "Roots need \"isolation\": \"session\" in Patchbay.");
      return;
    }
    if (peer == null) {
      refuse(
          id,
          ErrorCode.INTERNAL_ERROR,
          "Patchbay cannot tell which client this question is for. Try again, or set"
              + " \"isolation\": \"session\" for this server.");
      return;
    }
    Question question = new Question(call, new Cancellation(), Sweep.now());
    questions.put(id, question);
    if (call != null) {
      call.openQuestions++;
      rememberElicitation(request.params(), call);
    }
    peer.ask(request, question.withdrawn)
        .otherwise(failure -> RpcException.of(failure).toResponse(id))
        .onSuccess(
            answer -> {
              if (call != null) {
                call.openQuestions--;
                call.heard();
              }
              if (questions.remove(id, question)) {
                transport.send(answer.withId(id));
              }
            });
  }

  private void refuse(Json id, int code, String reason) {
    transport.send(new RpcException(code, reason).toResponse(id));
  }

  private void rememberElicitation(Fields params, Call call) {
    String id = params.text("elicitationId");
    Session session = call.caller == null ? null : call.caller.session();
    if (id != null && session != null) {
      urlElicitations.put(id, session);
    }
  }

  void progress(long token, @Nullable Call call, Message notification) {
    if (call != null) {
      call.heard();
    }
    TaskProgress task = call == null ? taskProgress.get(token) : null;
    if (task != null) {
      Message restored = notification.withParam(Meta.PROGRESS_TOKEN, task.token);
      if (!toFollowers(restored)) {
        task.session.tell(restored);
      }
    } else if (call != null && call.isLive() && call.caller != null && call.progressToken != null) {
      call.caller.tell(notification.withParam(Meta.PROGRESS_TOKEN, call.progressToken));
    }
  }

  /**
   * Some answers promise more to come: a task's questions and progress, or the end of a visit to a
   * URL.
   */
  void answered(Call call, Message response) {
    Session session = call.caller == null ? null : call.caller.session();
    String task = response.result().fields("task").text("taskId");
    if (session != null && task != null) {
      taskOwners.put(new Topic(Topic.Kind.TASK, task), session);
      if (call.progressToken != null) {
        taskProgress.put(call.id, new TaskProgress(session, call.progressToken));
      }
    }
    if (response.hasErrorCode(ErrorCode.URL_ELICITATION_REQUIRED)) {
      for (Json elicitation : response.error().fields("data").elements("elicitations")) {
        rememberElicitation(elicitation.fields(), call);
      }
    }
  }

  /** The client stops being asked, and the server gets an error so that it stops waiting. */
  void withdrawQuestions(Call call) {
    withdraw(question -> call.equals(question.call), "The call has ended");
  }

  /** A client that never answers must not keep the server from those who wait for their turn. */
  void endTurnIfAskedBefore(long time) {
    withdraw(
        question -> question.askedAt <= time,
        "The question was not answered in time, and other clients wait for this server (limits.turnSeconds)");
  }

  void withdrawAllQuestions() {
    List<Question> open = List.copyOf(questions.values());
    questions.clear();
    open.forEach(question -> question.withdrawn.cancel("The server has gone"));
  }

  private void withdraw(Predicate<Question> matching, String reason) {
    List<Question> open = questions.values().stream().filter(matching).toList();
    open.forEach(question -> question.withdrawn.cancel(reason));
  }
}
