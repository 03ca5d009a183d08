// Drives an official TypeScript client: node client.js PLAN_FILE. It connects as the plan says,
// makes the plan's requests in turn, and prints their results as a JSON array.
import { readFileSync } from "node:fs";

const INFO = { name: "sdk-client", version: "1.0.0" };

const SDK_METHODS = {
  "tools/list": "listTools",
  "tools/call": "callTool",
  "prompts/list": "listPrompts",
  "prompts/get": "getPrompt",
  "resources/list": "listResources",
  "resources/templates/list": "listResourceTemplates",
  "resources/read": "readResource",
  "completion/complete": "complete",
};

const sdks = {
  1: async () => ({
    ...(await import("@modelcontextprotocol/sdk/client/index.js")),
    ...(await import("@modelcontextprotocol/sdk/client/stdio.js")),
    ...(await import("@modelcontextprotocol/sdk/client/streamableHttp.js")),
  }),
  2: async () => ({
    ...(await import("@modelcontextprotocol/client")),
    ...(await import("@modelcontextprotocol/client/stdio")),
  }),
};

const { sdk, modern, target, requests } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { Client, StdioClientTransport, StreamableHTTPClientTransport } = await sdks[sdk]();

// A pinned client fails rather than fall back to the legacy handshake.
const client = new Client(INFO, modern ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {});
await client.connect(
  target.url
    ? new StreamableHTTPClientTransport(new URL(target.url))
    : new StdioClientTransport({ command: target.command[0], args: target.command.slice(1), env: target.env }),
);

const results = [];
for (const { method, params } of requests) results.push(await client[SDK_METHODS[method]](params));
await client.close();
console.log(JSON.stringify(results));
