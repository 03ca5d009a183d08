// Tells clients that a list or a resource changed: legacy ones unasked, modern ones if they listen.
import { once } from "node:events";
import { META } from "./protocol.js";

const legacyPeers = new Set();
const listeningCalls = new Set();

export function addLegacyPeer(peer) {
  legacyPeers.add(peer);
}

export async function listen(call) {
  const { notifications } = call.params;
  notifyListener(call, "notifications/subscriptions/acknowledged", { notifications });
  listeningCalls.add(call);
  await once(call.signal, "abort");
  listeningCalls.delete(call);
  call.signal.throwIfAborted();
}

/** @param list tools, prompts or resources */
export function announceListChange(list) {
  const method = `notifications/${list}/list_changed`;
  for (const peer of legacyPeers) peer.send({ method });
  for (const call of listeningCalls) {
    if (call.params.notifications[`${list}ListChanged`]) notifyListener(call, method);
  }
}

export function announceResourceUpdate(uri) {
  const method = "notifications/resources/updated";
  for (const peer of legacyPeers) {
    if (peer.subscribedUris.has(uri)) peer.send({ method, params: { uri } });
  }
  for (const call of listeningCalls) {
    if (call.params.notifications.resourceSubscriptions?.includes(uri)) notifyListener(call, method, { uri });
  }
}

function notifyListener(call, method, params) {
  call.send({ method, params: { ...params, _meta: { [META.subscriptionId]: call.id } } });
}
