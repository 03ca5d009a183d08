import { CODE, META, RpcError } from "./protocol.js";

const LOG_LEVELS = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];

const CAPABILITY_FOR = {
  "elicitation/create": "elicitation",
  "sampling/createMessage": "sampling",
  "roots/list": "roots",
};

/** Ends a modern call that cannot go on without an answer from the client. */
export class InputRequired {
  constructor(inputRequests, requestState) {
    this.result = { resultType: "input_required", inputRequests, requestState };
  }
}

/** One request being answered. It lets a handler talk to the client without knowing its era. */
export class Call {
  #cancellation = new AbortController();
  #questionsAsked = 0;

  constructor(peer, request, modern, send) {
    this.peer = peer;
    this.id = request.id;
    this.method = request.method;
    this.params = request.params ?? {};
    this.meta = this.params._meta ?? {};
    this.modern = modern;
    this.send = send;
    this.signal = this.#cancellation.signal;
  }

  get clientCapabilities() {
    return this.modern ? this.meta[META.capabilities] : this.peer.capabilities;
  }

  cancel() {
    this.#cancellation.abort();
  }

  progress(progress, total, message) {
    const { progressToken } = this.meta;
    if (progressToken === undefined) return;
    this.send({ method: "notifications/progress", params: { progressToken, progress, total, message } });
  }

  log(level, data) {
    const threshold = this.modern ? this.meta[META.logLevel] : this.peer.logLevel;
    if (!threshold || LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
    this.send({ method: "notifications/message", params: { level, data } });
  }

  /** Resolves to the client's result. */
  async ask(method, params) {
    const capability = CAPABILITY_FOR[method];
    if (capability && !this.clientCapabilities[capability]) {
      const code = this.modern ? CODE.missingCapability : CODE.invalidRequest;
      const data = { requiredCapabilities: { [capability]: {} } };
      throw new RpcError(code, `The client lacks the ${capability} capability`, data);
    }
    if (this.modern) return this.#answerFromRetry(method, params);
    const { result, error } = await this.peer.ask(this, method, params);
    if (error) throw new RpcError(CODE.internal, `${method} was refused: ${error.message}`, error);
    return result;
  }

  /** A modern handler runs again on each retry. Earlier answers travel in the request state. */
  #answerFromRetry(method, params) {
    const answers = { ...JSON.parse(this.params.requestState ?? "{}"), ...this.params.inputResponses };
    const key = `question-${++this.#questionsAsked}`;
    if (key in answers && this.params.requestState) return answers[key];
    throw new InputRequired({ [key]: { method, params } }, JSON.stringify(answers));
  }
}
