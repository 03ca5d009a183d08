// The tasks of 2025-11-25 and the modern tasks extension. The test chooses each task's id, so that
// ids can clash, and a label that the task gives as its status message and in its result.
import { options } from "../options.js";
import { CODE, META, RpcError } from "../protocol.js";
import { text } from "../tools.js";
import { addTools, legacyMethods, modernMethods, wrap } from "./extend.js";

const EXTENSION = "io.modelcontextprotocol/tasks";
const RELATED = "io.modelcontextprotocol/related-task";
const QUESTION = { message: "Go on?", requestedSchema: { type: "object", properties: {} } };

const tasks = new Map();
const listeningCalls = new Set();

class Task {
  createdAt = new Date().toISOString();
  ended = Promise.withResolvers();

  constructor({ id, label = id, asks }, call) {
    this.id = id;
    this.label = label;
    this.origin = call;
    this.status = asks ? "input_required" : "working";
    this.related = { [RELATED]: { taskId: id } };
  }

  describe() {
    const { id: taskId, status, label: statusMessage, createdAt, result } = this;
    const common = { taskId, status, statusMessage, createdAt, lastUpdatedAt: createdAt };
    if (!this.origin.modern) return { ...common, ttl: null };
    const inputRequests = { go: { method: "elicitation/create", params: QUESTION } };
    return { ...common, ttlMs: null, result, ...(status === "input_required" && { inputRequests }) };
  }

  /** Speaks as a legacy task does: outside any call. */
  send(method, params) {
    this.origin.peer.send({ method, params: { ...params, _meta: this.related } });
  }

  finish(answer) {
    this.result = text([options.name, this.label, answer?.action].filter(Boolean).join(":"));
    this.end("completed");
  }

  end(status) {
    this.status = status;
    this.ended.resolve();
    if (!this.origin.modern) this.origin.peer.send({ method: "notifications/tasks/status", params: this.describe() });
    for (const { id, params, send } of listeningCalls) {
      if (!params.notifications.taskIds.includes(this.id)) continue;
      send({ method: "notifications/tasks", params: { ...this.describe(), _meta: { [META.subscriptionId]: id } } });
    }
  }
}

const declaresExtension = (call) => EXTENSION in (call.clientCapabilities.extensions ?? {});

function requireExtension(call) {
  if (declaresExtension(call)) return;
  const requiredCapabilities = { extensions: { [EXTENSION]: {} } };
  throw new RpcError(CODE.missingCapability, "The client lacks the tasks extension", { requiredCapabilities });
}

function taskOf(call) {
  if (call.modern) requireExtension(call);
  if (!tasks.has(call.params.taskId)) throw new RpcError(CODE.invalidParams, "No such task");
  return tasks.get(call.params.taskId);
}

addTools({
  start_task(args, call) {
    if (!(call.modern ? declaresExtension(call) : call.params.task)) return text("done at once");
    const task = new Task(args, call);
    tasks.set(task.id, task);
    return call.modern ? { resultType: "task", ...task.describe() } : { task: task.describe() };
  },
  /** Has a legacy task report progress and log its label. */
  report_task({ id }) {
    const task = tasks.get(id);
    task.send("notifications/message", { level: "error", data: task.label });
    task.send("notifications/progress", { progressToken: task.origin.meta.progressToken, progress: 1 });
    return text("reported");
  },
  /** Has a legacy task put its question now, though nobody has asked for its result yet. */
  prompt_task({ id }) {
    const task = tasks.get(id);
    const outsideAnyCall = { id: `about ${id}`, send: task.origin.peer.send };
    task.origin.peer
      .ask(outsideAnyCall, "elicitation/create", { ...QUESTION, _meta: task.related })
      .then(({ result }) => task.finish(result));
    return text("asked");
  },
  finish_task({ id }) {
    tasks.get(id).finish();
    return text("finished");
  },
});

Object.assign(legacyMethods, {
  "tasks/get": (call) => taskOf(call).describe(),
  "tasks/list": () => ({ tasks: [...tasks.values()].map((task) => task.describe()) }),
  "tasks/cancel"(call) {
    taskOf(call).end("cancelled");
    return taskOf(call).describe();
  },
  async "tasks/result"(call) {
    const task = taskOf(call);
    if (task.status === "input_required") {
      task.finish(await call.ask("elicitation/create", { ...QUESTION, _meta: task.related }));
    }
    await task.ended.promise;
    return { ...task.result, _meta: task.related };
  },
});

Object.assign(modernMethods, {
  "tasks/get": (call) => taskOf(call).describe(),
  "tasks/cancel"(call) {
    taskOf(call).end("cancelled");
    return {};
  },
  "tasks/update"(call) {
    taskOf(call).finish(call.params.inputResponses.go);
    return {};
  },
});

wrap(modernMethods, "subscriptions/listen", (call, listen) => {
  if (call.params.notifications.taskIds) {
    requireExtension(call);
    listeningCalls.add(call);
  }
  return listen(call).finally(() => listeningCalls.delete(call));
});
