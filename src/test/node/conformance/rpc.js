// The JSON-RPC and MCP vocabulary that the fixture and the driver share.

import { CODE, RpcError } from "../mock/protocol.js";

export { CODE, isRequest, META, MODERN_VERSION, RpcError } from "../mock/protocol.js";

export const LEGACY_VERSION = "2025-11-25";

export const notification = (method, params) => ({ jsonrpc: "2.0", method, params });

export const asRpcError = (cause) =>
  cause instanceof RpcError ? cause : new RpcError(CODE.internal, cause.message);

export const errorResponse = (id, cause) => ({ jsonrpc: "2.0", id, error: asRpcError(cause) });

/** The response that carries whatever `handle` returns or throws. */
export async function responseTo(request, handle) {
  try {
    return { jsonrpc: "2.0", id: request.id, result: await handle() };
  } catch (cause) {
    return errorResponse(request.id, cause);
  }
}

export function handlerOf(method, handlers) {
  if (!Object.hasOwn(handlers, method)) {
    throw new RpcError(CODE.methodNotFound, `Unknown method ${method}`);
  }
  return handlers[method];
}

/** Requests that one side has sent and the other has yet to answer. */
export class OpenRequests {
  #nextId = 1;
  #waiting = new Map();

  /** Writes a request with `send`, and resolves to its result. */
  open(method, params, send) {
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      send({ jsonrpc: "2.0", id, method, params });
    });
  }

  settle({ id, result, error }) {
    const waiter = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) {
      waiter?.reject(new RpcError(error.code, error.message, error.data));
    } else {
      waiter?.resolve(result);
    }
  }
}
