// Announces a change of the tools whenever they are listed.
import { announceListChange } from "../changes.js";
import { legacyMethods, wrap } from "./extend.js";

wrap(legacyMethods, "tools/list", (call, list) => {
  announceListChange("tools");
  return list(call);
});
