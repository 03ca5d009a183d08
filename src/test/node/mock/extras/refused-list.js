// Fails to list its tools until the file named by the option listGate exists, and announces nothing.
import { existsSync } from "node:fs";
import { options } from "../options.js";
import { CODE, RpcError } from "../protocol.js";
import { legacyMethods, wrap } from "./extend.js";

wrap(legacyMethods, "tools/list", (call, list) => {
  if (!existsSync(options.listGate)) throw new RpcError(CODE.internal, "Not ready");
  return list(call);
});
