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
import { signInOptions } from "./sign-in.js";

const [era, launcher, url] = process.argv.slice(2);
const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = "{}" } = process.env;
const Client = { legacy: LegacyClient, modern: ModernClient }[era];
const signsIn = scenario.startsWith("auth/");
const steps = signsIn ? scenarios.tools_call : scenarios[scenario];
if (!steps) {
  throw new Error(`scenarios.js has no steps for ${scenario}`);
}

const options = signsIn ? await signInOptions(scenario, JSON.parse(context)) : [];
const bridge = spawn(launcher, ["--url", url, ...options], {
  stdio: ["pipe", "pipe", "inherit"],
  env: { ...process.env, BROWSER: "node src/test/node/oauth/browser.js" },
});
const exited = once(bridge, "exit");
const client = new Client(bridge);
const outcome = await client
  .connect()
  .then(() => steps(client, JSON.parse(context)))
  .then(
    () => "Every step succeeded",
    (error) => `A step failed: ${error.message}`,
  );
bridge.stdin.end();
const [exitCode] = await exited;
console.log(`${outcome}; the bridge exited with ${exitCode}`);
