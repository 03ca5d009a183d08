// What the three network transports share.
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { record } from "./journal.js";
import { options } from "./options.js";

/** Serves on loopback and prints the port. The handler gets the request, its body and the response. */
export function listen(handle) {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const body = await readText(request).catch(() => "");
    recordRequest(request, body);
    if (options.redirectTo) response.writeHead(307, { location: options.redirectTo }).end();
    else if (!isAuthorized(request)) response.writeHead(401).end();
    else if (!options.silent) handle(request, body, response);
  });
  // The test that started the mock holds its stdin, so the mock never outlives it.
  process.stdin.on("end", () => process.exit(0)).resume();
  return server.listen(options.port, "127.0.0.1", () => console.log(server.address().port));
}

export function recordRequest({ method, url, headers }, text) {
  record({ event: text ? "message" : "request", httpMethod: method, url, headers, text });
}

export function isAuthorized(request) {
  return Object.entries(options.requiredHeaders).every(([name, value]) => request.headers[name.toLowerCase()] === value);
}

export function startEvents(response) {
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
}

export function writeEvent(response, event, data) {
  const lines = [`event: ${event}`, ...data.split("\n").map((line) => `data: ${line}`), "", ""];
  response.write(lines.join(options.lineEnd));
}
