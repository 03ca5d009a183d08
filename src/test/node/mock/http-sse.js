// The transport of revision 2024-11-05: a GET stream whose first event says where to POST.
import { listen, startEvents, writeEvent } from "./http.js";
import { options } from "./options.js";
import { Peer } from "./peer.js";
import { serialize } from "./protocol.js";
import { sessions } from "./sessions.js";

export function serve() {
  listen((request, body, response) => {
    const url = new URL(request.url, "http://127.0.0.1");
    if (request.method === "GET") openStream(response);
    else if (url.pathname === "/messages") post(sessions.get(url.searchParams.get("session")), body, response);
    else response.writeHead(405).end();
  });
}

function openStream(response) {
  const id = crypto.randomUUID();
  sessions.set(id, new Peer((message) => writeEvent(response, "message", serialize(message))));
  response.on("close", () => sessions.delete(id));
  startEvents(response);
  writeEvent(response, "endpoint", `${options.messagesUrl}?session=${id}`);
}

function post(peer, body, response) {
  response.writeHead(peer ? 202 : 404).end();
  peer?.receive(JSON.parse(body));
}
