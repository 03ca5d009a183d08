// An MCP server for tests: node main.js OPTIONS_FILE [ARG...]. It uses no SDK, so that it starts
// quickly and can misbehave. options.js lists the options, and tools.js the tools.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { record } from "./journal.js";
import { options } from "./options.js";

const transports = {
  stdio: "./stdio.js",
  http: "./streamable-http.js",
  sse: "./http-sse.js",
  ws: "./websocket.js",
  resumable: "./resumable-http.js",
};

record({ event: "start", pid: process.pid });

if (options.failOnStart) {
  console.error(options.failOnStart);
  process.exit(1);
}
if (options.stubborn) {
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 60_000);
}
if (options.grandchild) {
  const idle = ["-e", "setTimeout(() => {}, 600_000)", process.argv[2]];
  const grandchild = spawn(process.execPath, idle, { stdio: "ignore" });
  grandchild.unref();
  record({ event: "grandchild", pid: grandchild.pid });
}

if (options.startDelayMs) await sleep(options.startDelayMs);
while (options.startGate && !existsSync(options.startGate)) await sleep(20);

for (const extra of options.extras) await import(`./extras/${extra}.js`);

const { serve } = await import(transports[options.transport]);
serve();
