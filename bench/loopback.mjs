// Preloaded into supergateway, which has no host option and would listen on every interface.
import { Server } from "node:net";

const listen = Server.prototype.listen;

Server.prototype.listen = function (port, ...rest) {
  if (typeof port !== "number") {
    throw new Error("Only listen(port) can be confined to loopback");
  }
  return listen.call(this, port, "127.0.0.1", rest.find((argument) => typeof argument === "function"));
};
