// The JSON-RPC and MCP vocabulary that the fixture and the driver share.

export const LEGACY_REVISION = "2025-11-25";
export const MODERN_REVISION = "2026-07-28";

/** Keys of `_meta` in the modern revision. */
export const Meta = {
  version: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  clientInfo: "io.modelcontextprotocol/clientInfo",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  logLevel: "io.modelcontextprotocol/logLevel",
  subscriptionId: "io.modelcontextprotocol/subscriptionId",
};

export const Code = {
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  legacyResourceNotFound: -32002,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022,
};

export class RpcError extends Error {
  constructor(code, message, data) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

export const isRequest = (message) => "method" in message && "id" in message;

export const notification = (method, params) => ({ jsonrpc: "2.0", method, params });

export function errorObject(cause) {
  const code = cause instanceof RpcError ? cause.code : Code.internal;
  return { code, message: cause.message, data: cause.data };
}

export const errorResponse = (id, cause) => ({ jsonrpc: "2.0", id, error: errorObject(cause) });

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
    throw new RpcError(Code.methodNotFound, `Unknown method ${method}`);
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
