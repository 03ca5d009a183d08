package dev.patchbay.gateway;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.Upstream;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Leads a task's id back to its server, and only for the client that made the task. */
final class Tasks {
  private static final String ID = "taskId";
  private static final int REMEMBERED_PER_CLIENT = 100_000;

  /** A task that the server knows as {@code topic} and the client as {@code id}. */
  private record Task(String id, Upstream upstream, Topic topic, @Nullable Session session)
      implements Consumer<Message> {
    @Override
    public void accept(Message status) {
      if (session != null) {
        session.tell(status.withParams(shown(status.params())));
      }
    }

    Fields shown(Fields body) {
      return id.equals(topic.name()) ? body : renamed(body, id);
    }

    Subscription.Source source() {
      return new Subscription.Source(upstream, topic);
    }
  }

  private final PerClient<Map<String, Task>> tasks =
      new PerClient<>(LinkedHashMap::new, ended -> ended.values().forEach(this::forget));

  /** A server that restarts may give an id out again, which then belongs to its new owner alone. */
  private final Map<Subscription.Source, Task> current = new HashMap<>();

  /** Puts the id wherever a result or notification names a task. */
  private static Fields renamed(Fields body, String id) {
    Fields meta = body.fields("_meta");
    Fields renamed = body.has(ID) ? body.with(ID, id) : body;
    renamed = body.has("task") ? renamed.with("task", body.fields("task").with(ID, id)) : renamed;
    return meta.has(Meta.RELATED_TASK)
        ? renamed.with("_meta", meta.with(Meta.RELATED_TASK, Fields.of(ID, id)))
        : renamed;
  }

  private void forget(Task task) {
    current.remove(task.source(), task);
    task.upstream.unfollow(task.topic, task);
  }

  /** Notes the task that a response creates, if it creates one. */
  Message adopt(Message response, Upstream upstream, Caller caller) {
    Fields result = response.result();
    boolean modern = result.has(ID) && "task".equals(result.text("resultType"));
    String serversId = (modern ? result : result.fields("task")).text(ID);
    if (serversId == null) {
      return response;
    }
    // Without a session, only knowing the id shows whose task it is, so it must not be guessable.
    Map<String, Task> own = tasks.of(caller);
    boolean keepId =
        caller.session() != null
            && !caller.placement().isInCluster()
            && !own.containsKey(serversId);
    String id = keepId ? serversId : caller.placement().newId();
    Task task = new Task(id, upstream, new Topic(Topic.Kind.TASK, serversId), caller.session());
    own.put(id, task);
    Task earlier = current.put(task.source(), task);
    if (earlier != null) {
      upstream.dropFollowers(earlier.topic);
    }
    if (own.size() > REMEMBERED_PER_CLIENT) {
      Task oldest = own.values().iterator().next();
      own.remove(oldest.id);
      forget(oldest);
    }
    if (!modern && task.session != null) {
      upstream.follow(task.topic, task);
    }
    return response.withResult(task.shown(result));
  }

  Future<Message> call(Message request, Caller caller) {
    return request.is(Method.LIST_TASKS)
        ? list(caller)
        : forward(find(request.params().text(ID), caller), request, caller);
  }

  /** A request that says it is part of a task must mean one of its caller's own. */
  Message vouchFor(Message request, Caller caller) {
    if (caller.placement().isInCluster() && request.params().has("task")) {
      requireHomeOfSession(caller);
    }
    Topic related = Topic.relatedTask(request);
    if (related == null) {
      return request;
    }
    Fields serversId = Fields.of(ID, find(related.name(), caller).topic.name());
    return request.withMeta(request.meta().with(Meta.RELATED_TASK, serversId));
  }

  /** A session's tasks are all on one node, so that they can be listed. */
  private static void requireHomeOfSession(Caller caller) {
    if (caller.session() != null) {
      caller.placement().requireHomeOf(caller);
    }
  }

  Subscription.Source source(String id, Caller caller) {
    return find(id, caller).source();
  }

  private Task find(@Nullable String id, Caller caller) {
    Task task = tasks.of(caller).get(id);
    if (task == null && id != null) {
      caller.placement().requireNodeOf(id);
    }
    if (task == null || !isCurrent(task)) {
      throw RpcException.invalidParams("Task not found: " + id);
    }
    return task;
  }

  private boolean isCurrent(Task task) {
    return task.equals(current.get(task.source()));
  }

  private static Future<Message> forward(Task task, Message request, Caller caller) {
    String serversId = task.topic.name();
    Caller translating =
        task.id.equals(serversId)
            ? caller
            : new TaskCaller(caller, task::shown, body -> renamed(body, serversId));
    return task.upstream
        .call(
            request.withParams(renamed(request.params(), serversId)),
            translating,
            ParamHeaders.NONE)
        .map(reply -> reply.isError() ? reply : reply.withResult(task.shown(reply.result())));
  }

  /** A server's own list would show every client's tasks, so each of the caller's is looked up. */
  private Future<Message> list(Caller caller) {
    requireHomeOfSession(caller);
    List<Task> own =
        caller.session() == null
            ? List.of()
            : tasks.of(caller).values().stream().filter(this::isCurrent).toList();
    Message get = Message.request(Method.GET_TASK, Fields.of(ID, ""));
    List<Future<Message>> replies = own.stream().map(task -> forward(task, get, caller)).toList();
    return Futures.allEnded(replies)
        .map(
            all -> {
              List<Fields> found = new ArrayList<>();
              for (Future<Message> reply : replies) {
                if (reply.succeeded() && !reply.result().isError()) {
                  found.add(reply.result().result().without("_meta"));
                }
              }
              return Message.result(Fields.of("tasks", Json.array(found)));
            });
  }
}
