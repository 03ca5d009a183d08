import { listen, startEvents, writeEvent } from "./http.js";
import { record } from "./journal.js";
import { findHeaderMismatch } from "./mirrored-headers.js";
import { options } from "./options.js";
import { Peer } from "./peer.js";
import { CODE, RpcError, isModern, isRequest, serialize } from "./protocol.js";
import { sessions } from "./sessions.js";

const MODERN_STATUS = {
  [CODE.methodNotFound]: 404,
  [CODE.missingCapability]: 400,
  [CODE.unsupportedVersion]: 400,
};

class Session {
  stream;
  peer = new Peer((message) => this.stream && writeEvent(this.stream, "message", serialize(message)));
}

const sharedSession = new Session();

export function serve() {
  listen((request, body, response) => {
    if (request.method === "POST") post(request, JSON.parse(body), response);
    else if (options.era === "modern" || !options.sessions) response.writeHead(405).end();
    else if (request.method === "GET") openStream(request, response);
    else endSession(request, response);
  });
}

function post(request, message, response) {
  const accept = request.headers.accept ?? "";
  if (!accept.includes("application/json") || !accept.includes("text/event-stream")) {
    refuse(response, 406, message.id, new RpcError(-32000, "Accept both JSON and event streams"));
  } else if (options.era === "modern" || (options.era === "dual" && isModern(message))) {
    postModern(request, message, response);
  } else {
    const session = message.method === "initialize" ? startSession(response) : findSession(request, response);
    if (session) deliver(session.peer, message, response, {});
  }
}

function postModern(request, message, response) {
  const mismatch = isRequest(message) && isModern(message) && findHeaderMismatch(request.headers, message);
  if (mismatch) return refuse(response, 400, message.id, new RpcError(CODE.headerMismatch, mismatch));
  const peer = new Peer();
  response.on("close", () => {
    if (response.writableEnded) return;
    record({ event: "disconnect", text: JSON.stringify(message) });
    peer.cancel(message.id);
  });
  deliver(peer, message, response, MODERN_STATUS);
}

async function deliver(peer, message, response, statusByCode) {
  if (!isRequest(message)) response.writeHead(202).end();
  await peer.receive(message, (outgoing) => {
    const status = statusByCode[outgoing.error?.code] ?? 200;
    const isReply = !outgoing.method;
    if (isReply && !response.headersSent && (options.replies === "json" || status !== 200)) {
      return sendJson(response, status, outgoing);
    }
    if (!response.headersSent) startEvents(response);
    writeEvent(response, "message", serialize(outgoing));
    if (isReply) response.end();
  });
}

function startSession(response) {
  if (!options.sessions) return sharedSession;
  const id = crypto.randomUUID();
  sessions.set(id, new Session());
  response.setHeader("mcp-session-id", id);
  return sessions.get(id);
}

/** Refuses the request if it has no live session. */
function findSession(request, response) {
  if (!options.sessions) return sharedSession;
  const id = request.headers["mcp-session-id"];
  if (!id) refuse(response, 400, null, new RpcError(-32000, "No session id"));
  else if (!sessions.has(id)) refuse(response, 404, null, new RpcError(-32001, "Session not found"));
  return sessions.get(id);
}

function openStream(request, response) {
  const session = findSession(request, response);
  if (!session) return;
  session.stream = response;
  startEvents(response);
}

function endSession(request, response) {
  if (!findSession(request, response)) return;
  sessions.delete(request.headers["mcp-session-id"]);
  response.end();
}

function refuse(response, status, id, error) {
  sendJson(response, status, { id, error });
}

function sendJson(response, status, message) {
  response.writeHead(status, { "content-type": "application/json" }).end(serialize(message));
}
