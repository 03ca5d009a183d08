import { createInterface } from "node:readline";
import { record } from "./journal.js";
import { options } from "./options.js";
import { Peer } from "./peer.js";
import { serialize } from "./protocol.js";

export function serve() {
  const peer = new Peer((message) => process.stdout.write([...options.noise, serialize(message), ""].join("\n")));
  process.stdout.on("error", () => {});
  createInterface({ input: process.stdin })
    .on("line", (text) => {
      record({ event: "message", text });
      peer.receive(JSON.parse(text));
    })
    .on("close", () => {
      record({ event: "eof" });
      if (!options.stubborn) process.stdout.write("", () => process.exit(0));
    });
}
