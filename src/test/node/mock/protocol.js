export const MODERN_VERSION = "2026-07-28";

export const META = {
  version: "io.modelcontextprotocol/protocolVersion",
  capabilities: "io.modelcontextprotocol/clientCapabilities",
  logLevel: "io.modelcontextprotocol/logLevel",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  subscriptionId: "io.modelcontextprotocol/subscriptionId",
};

export const CODE = {
  invalidRequest: -32600,
  methodNotFound: -32601,
  invalidParams: -32602,
  internal: -32603,
  resourceNotFound: -32002,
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

  toJSON() {
    return { code: this.code, message: this.message, data: this.data };
  }
}

/** A result that is sent as this exact text. */
export class RawResult {
  constructor(text) {
    this.text = text;
  }
}

export function serialize(message) {
  return message.result instanceof RawResult
    ? `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"result":${message.result.text}}`
    : JSON.stringify({ jsonrpc: "2.0", ...message });
}

export const isRequest = (message) => "method" in message && "id" in message;

export const isModern = (message) => message.params?._meta?.[META.version] !== undefined;
