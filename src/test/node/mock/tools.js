// The tools that do something. A listed tool of any other name answers "SERVER:TOOL".
import { setTimeout as sleep } from "node:timers/promises";
import { addTool, catalog, linkedUris } from "./catalog.js";
import { announceListChange, announceResourceUpdate } from "./changes.js";
import { options } from "./options.js";
import { RawResult, RpcError } from "./protocol.js";
import { sessions } from "./sessions.js";

export const text = (value) => ({ content: [{ type: "text", text: value }] });

const json = (value) => text(JSON.stringify(value));

export const askName = (call, message = "What is your name?") =>
  call.ask("elicitation/create", {
    message,
    requestedSchema: { type: "object", properties: { name: { type: "string" } } },
  });

let count = 0;
const gates = new Map();

function gate(key) {
  if (!gates.has(key)) gates.set(key, Promise.withResolvers());
  return gates.get(key);
}

export const tools = {
  // Results.
  echo: (args) => text(args.text ?? ""),
  raw: ({ result }) => new RawResult(result),
  big: ({ bytes }) => ({
    content: [{ type: "image", mimeType: "image/png", data: Buffer.alloc(bytes, "patchbay").toString("base64") }],
  }),
  link({ uri }) {
    linkedUris.add(uri);
    return { content: [{ type: "resource_link", uri, name: "link" }] };
  },
  fail: ({ message = "it failed" }) => ({ ...text(message), isError: true }),
  error({ code, message = "it went wrong", data }) {
    throw new RpcError(code, message, data);
  },

  // The process and its state.
  whoami: () => text(options.name),
  process: () => json({ pid: process.pid, cwd: process.cwd(), argv: process.argv.slice(3), env: process.env }),
  capabilities: (_, call) => json(call.clientCapabilities),
  count: () => text(String(++count)),
  /** The next request of any HTTP session gets a 404, as after a restart. */
  forget_sessions() {
    sessions.clear();
    return text("forgotten");
  },
  stderr({ line }) {
    console.error(line);
    return text("printed");
  },
  crash({ code = 1, stderr = "boom" }) {
    console.error(stderr);
    process.exit(code);
  },

  // Time.
  async sleep({ ms, steps = 1, label }, call) {
    for (let step = 1; step <= steps; step++) {
      await sleep(ms / steps, undefined, { signal: call.signal });
      call.progress(step, steps, label);
    }
    return text(label ?? "slept");
  },
  /** Reports progress once, and answers when its key is released, even if cancelled meanwhile. */
  async hold({ key }, call) {
    call.progress(1, 2, key);
    await gate(key).promise;
    return text(key);
  },
  /** Answers after the calls that it releases. */
  async release({ key }) {
    gate(key).resolve();
    await sleep(0);
    return text("released");
  },

  // Notifications.
  log({ levels = ["info"], data = "a log line" }, call) {
    for (const level of levels) call.log(level, data);
    return text("logged");
  },
  /** Adds an entry to the list of tools, prompts or resources. */
  add({ list = "tools", entry }) {
    if (list === "tools") addTool(entry);
    else catalog[list].push(entry);
    announceListChange(list);
    return text("added");
  },
  remove({ list = "tools", name }) {
    catalog[list] = catalog[list].filter((entry) => entry.name !== name);
    announceListChange(list);
    return text("removed");
  },
  touch({ uri }) {
    announceResourceUpdate(uri);
    return text("touched");
  },

  // Questions. Each returns the client's answer as JSON.
  elicit: async ({ message }, call) => json(await askName(call, message)),
  sample: async ({ prompt = "Say hello." }, call) =>
    json(
      await call.ask("sampling/createMessage", {
        messages: [{ role: "user", content: { type: "text", text: prompt } }],
        maxTokens: 100,
      }),
    ),
  roots: async (_, call) => json(await call.ask("roots/list", {})),
  /** Puts any questions, each a method and its params, one after another. */
  async ask({ questions }, call) {
    const answers = [];
    for (const { method, params } of questions) answers.push(await call.ask(method, params));
    return json(answers);
  },
};
