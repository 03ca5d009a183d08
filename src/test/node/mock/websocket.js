import { WebSocketServer } from "ws";
import { isAuthorized, listen, recordRequest } from "./http.js";
import { Peer } from "./peer.js";
import { serialize } from "./protocol.js";

export function serve() {
  const server = listen((request, body, response) => response.writeHead(426, { upgrade: "websocket" }).end());
  const verifyClient = ({ req }) => isAuthorized(req);
  new WebSocketServer({ server, verifyClient }).on("connection", (socket, handshake) => {
    const peer = new Peer((message) => socket.send(serialize(message)));
    socket.on("error", () => socket.terminate());
    socket.on("message", (data) => {
      recordRequest(handshake, data.toString());
      peer.receive(JSON.parse(data));
    });
  });
}
