// Tools that speak at a moment of the test's choosing.
import { text, tools } from "../tools.js";
import { addTools } from "./extend.js";

addTools({
  /** Runs another tool once the key is released, even if the call was cancelled meanwhile. */
  async later(args, call) {
    await tools.hold(args, call);
    return tools[args.tool](args, call);
  },
  /** A legacy server asks outside any call. The answer shows only in the journal. */
  ask_afterwards({ method }, { peer }) {
    setImmediate(() => peer.send({ id: "afterwards", method }));
    return text("will ask");
  },
  notify({ method, params }, call) {
    call.send({ method, params });
    return text("notified");
  },
  /** A legacy server's second thoughts: asks, and withdraws the question when the key is released. */
  async withdraw(args, call) {
    tools.elicit(args, call).catch(() => {});
    await tools.hold(args, call);
    call.send({ method: "notifications/cancelled", params: { requestId: call.id } });
    return text("withdrawn");
  },
});
