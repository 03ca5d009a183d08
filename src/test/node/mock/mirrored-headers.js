// Holds a modern request's Mcp-* headers to its body, as a strict server does.
import { findTool } from "./catalog.js";
import { META } from "./protocol.js";

const NAMED_BY = { "tools/call": "name", "prompts/get": "name", "resources/read": "uri" };

/** Describes the first header that is missing or wrong, if there is one. */
export function findHeaderMismatch(headers, { method, params }) {
  const expected = [
    ["mcp-protocol-version", params._meta[META.version]],
    ["mcp-method", method],
    ["mcp-name", method.startsWith("tasks/") ? params.taskId : params[NAMED_BY[method]]],
    ...(method === "tools/call" ? paramHeaders(findTool(params.name)?.inputSchema, params.arguments) : []),
  ];
  for (const [name, value] of expected) {
    const actual = decode(headers[name]);
    if (actual !== value?.toString()) return `${name} is ${actual}, but the body says ${value}`;
  }
}

function paramHeaders(schema, value) {
  return Object.entries(schema?.properties ?? {}).flatMap(([key, property]) => {
    const header = property["x-mcp-header"];
    return header ? [[`mcp-param-${header.toLowerCase()}`, value?.[key]]] : paramHeaders(property, value?.[key]);
  });
}

function decode(header) {
  const encoded = /^=\?base64\?(.*)\?=$/.exec(header ?? "");
  return encoded ? Buffer.from(encoded[1], "base64").toString() : header;
}
