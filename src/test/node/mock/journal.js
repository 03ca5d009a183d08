import { appendFileSync } from "node:fs";
import { options } from "./options.js";

/** Writes at once, so that whoever has seen a reply can also see the request in the journal. */
export function record(entry) {
  if (options.journal) appendFileSync(options.journal, JSON.stringify(entry) + "\n");
}
