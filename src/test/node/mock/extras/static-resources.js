// Declines, in each era's way, to report on a resource whose URI ends in "static".
import { CODE, RpcError } from "../protocol.js";
import { legacyMethods, modernMethods, wrap } from "./extend.js";

const canChange = (uri) => !uri.endsWith("static");

wrap(legacyMethods, "resources/subscribe", (call, subscribe) => {
  if (!canChange(call.params.uri)) throw new RpcError(CODE.invalidParams, "That resource never changes");
  return subscribe(call);
});

wrap(modernMethods, "subscriptions/listen", (call, listen) => {
  const { notifications } = call.params;
  notifications.resourceSubscriptions &&= notifications.resourceSubscriptions.filter(canChange);
  return listen(call);
});
