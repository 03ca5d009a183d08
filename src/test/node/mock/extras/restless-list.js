// Announces a change of the tools whenever they are listed.
import { setTimeout as sleep } from "node:timers/promises";
import { announceListChange } from "../changes.js";
import { legacyMethods, modernMethods, wrap } from "./extend.js";

for (const methods of [legacyMethods, modernMethods]) {
  wrap(methods, "tools/list", async (call, list) => {
    announceListChange("tools");
    // Over HTTP the announcement takes another connection, and should arrive first.
    await sleep(20);
    return list(call);
  });
}
