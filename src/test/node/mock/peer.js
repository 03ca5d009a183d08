import { Call, InputRequired } from "./call.js";
import { methodsOf, serverInfo } from "./methods.js";
import { options } from "./options.js";
import { CODE, META, MODERN_VERSION, RawResult, RpcError, isModern, isRequest } from "./protocol.js";

const CACHEABLE = /^server\/discover$|\/list$|^resources\/read$/;

/** One client of the mock: a pipe, a socket, an HTTP session, or one HTTP request without one. */
export class Peer {
  initialized = false;
  capabilities = {};
  logLevel = "debug";
  subscribedUris = new Set();
  #calls = new Map();
  #questions = new Map();

  /** @param send delivers a message that belongs to no request */
  constructor(send) {
    this.send = send;
  }

  /** @param send delivers the reply, and whatever else belongs to this request */
  async receive(message, send = this.send) {
    if (options.silent) return;
    if (isRequest(message)) {
      await this.#answer(message, send);
    } else if (message.method === "notifications/cancelled") {
      this.cancel(message.params.requestId);
    } else if (!message.method) {
      this.#questions.get(message.id)?.(message);
      this.#questions.delete(message.id);
    }
  }

  cancel(id) {
    this.#calls.get(id)?.cancel();
  }

  /** Asks the client under the id of the call itself, to expose a relay that mixes the two up. */
  ask(call, method, params) {
    const id = this.#questions.has(call.id) ? crypto.randomUUID() : call.id;
    return new Promise((resolve) => {
      this.#questions.set(id, resolve);
      call.send({ id, method, params });
    });
  }

  async #answer(request, send) {
    if (request.method === "server/discover" && options.era === "legacy") {
      if (options.onDiscover === "ignore") return;
      if (options.onDiscover === "exit") process.exit(1);
    }
    const call = new Call(this, request, options.era !== "legacy" && isModern(request), send);
    this.#calls.set(call.id, call);
    try {
      const result = await this.#handlerFor(call)(call);
      send({ id: call.id, result: call.modern ? completed(call, result) : result });
    } catch (thrown) {
      if (thrown instanceof InputRequired) send({ id: call.id, result: thrown.result });
      else if (thrown instanceof RpcError) send({ id: call.id, error: thrown });
      else if (!call.signal.aborted) send({ id: call.id, error: new RpcError(CODE.internal, thrown.stack) });
    } finally {
      this.#calls.delete(call.id);
    }
  }

  #handlerFor(call) {
    if (call.modern) checkModernMeta(call.meta);
    else if (options.era === "modern") throw unsupportedVersion(call.params.protocolVersion);

    const handler = methodsOf(call)[call.method];
    if (!handler) throw new RpcError(CODE.methodNotFound, `Method not found: ${call.method}`);
    if (!call.modern && !this.initialized && call.method !== "initialize" && call.method !== "ping") {
      throw new RpcError(CODE.invalidRequest, "Not initialized");
    }
    return handler;
  }
}

function checkModernMeta(meta) {
  if (meta[META.version] !== MODERN_VERSION) throw unsupportedVersion(meta[META.version]);
  if (!meta[META.capabilities]) throw new RpcError(CODE.invalidParams, `Missing ${META.capabilities}`);
}

function unsupportedVersion(requested) {
  const data = { supported: [MODERN_VERSION], requested };
  return new RpcError(CODE.unsupportedVersion, "Unsupported protocol version", data);
}

function completed(call, result) {
  if (result instanceof RawResult) return result;
  const caching = CACHEABLE.test(call.method) && { ttlMs: options.ttlMs, cacheScope: options.cacheScope };
  const _meta = { [META.serverInfo]: serverInfo, ...result._meta };
  return { resultType: "complete", ...caching, ...result, _meta };
}
