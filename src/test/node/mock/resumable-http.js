// A legacy Streamable HTTP server whose streams, those of tool calls and the shared one, break off
// after every event. The client gets the next by coming back with Last-Event-ID.
import { EventEmitter, once } from "node:events";
import { listen, startEvents } from "./http.js";
import { options } from "./options.js";
import { Peer } from "./peer.js";
import { isRequest, serialize } from "./protocol.js";

const streams = [];

class Stream extends EventEmitter {
  id = streams.push(this) - 1;
  /** The first event has no data, and only primes the client with an id. */
  events = [""];

  add = (message) => {
    this.events.push(serialize(message));
    this.emit("added");
  };

  async deliver(index, response) {
    startEvents(response);
    while (index >= this.events.length) await once(this, "added");
    const event = `id: ${this.id}-${index}\nretry: 10\ndata: ${this.events[index]}\n\n`;
    if (options.interrupt === "end") return response.end(event);
    const torn = options.interrupt === "mid-event" ? `id: ${this.id}-${index + 1}\ndata: {"jsonr` : "";
    response.write(event + torn, () => response.socket?.end());
  }
}

const shared = new Stream();
const peer = new Peer(shared.add);

export function serve() {
  listen((request, body, response) => {
    if (request.method === "POST") return post(JSON.parse(body), response);
    const [stream, last] = (request.headers["last-event-id"] ?? `${shared.id}`).split("-").map(Number);
    streams[stream].deliver(last === undefined ? 0 : last + 1, response);
  });
}

function post(message, response) {
  if (message.method === "tools/call") {
    const stream = new Stream();
    stream.deliver(0, response);
    peer.receive(message, stream.add);
  } else if (isRequest(message)) {
    peer.receive(message, (reply) => response.setHeader("content-type", "application/json").end(serialize(reply)));
  } else {
    response.writeHead(202).end();
    peer.receive(message);
  }
}
