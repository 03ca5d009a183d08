// The command that the conformance suite runs as its client under test.
//
//   node main.js legacy|modern LAUNCHER URL
//
// It starts Patchbay as a bridge to URL and talks to it on stdio in the given era. It knows nothing
// of HTTP, so all that the suite's server sees is Patchbay's work.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { LegacyClient, ModernClient } from "./clients.js";
import { scenarios } from "./scenarios.js";

const [era, launcher, url] = process.argv.slice(2);
const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = "{}" } = process.env;
const Client = { legacy: LegacyClient, modern: ModernClient }[era];
if (!(scenario in scenarios)) {
  throw new Error(`scenarios.js has no steps for ${scenario}`);
}

// Should a step fail, this process ends and the bridge sees the end of its input all the same.
const bridge = spawn(launcher, ["--url", url], { stdio: ["pipe", "pipe", "inherit"] });
const exited = once(bridge, "exit");
const client = new Client(bridge);
await client.connect();
await scenarios[scenario](client, JSON.parse(context));
bridge.stdin.end();
const [exitCode] = await exited;
console.log(`Every step succeeded; the bridge exited with ${exitCode}`);
