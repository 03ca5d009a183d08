// The framing of MCP on stdio: one JSON message to a line.

import { createInterface } from "node:readline";

/** Returns the line reader, which emits `close` at the end of `input`. */
export const readMessages = (input, receive) =>
  createInterface({ input }).on("line", (line) => receive(JSON.parse(line)));

export const messageWriter = (output) => (message) => output.write(`${JSON.stringify(message)}\n`);
