// A plain stdio client for each era, with `connect()` and `request(method, params)`.

import { messageWriter, readMessages } from "../lines.js";
import {
  handlerOf,
  isRequest,
  LEGACY_VERSION,
  META,
  MODERN_VERSION,
  notification,
  OpenRequests,
  responseTo,
} from "../rpc.js";

const clientInfo = { name: "conformance-driver", version: "1.0.0" };
const capabilities = { elicitation: {}, sampling: {}, roots: {} };

const answerers = {
  // Filling in a form is for the application that shows it, so defaults are applied here.
  "elicitation/create": ({ requestedSchema }) => ({
    action: "accept",
    content: mapValues(requestedSchema.properties, (field) => field.default),
  }),
};

const answer = ({ method, params }) => handlerOf(method, answerers)(params);

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));

class StdioClient {
  #requests = new OpenRequests();

  constructor(child) {
    this.send = messageWriter(child.stdin);
    readMessages(child.stdout, (message) => {
      if (isRequest(message)) {
        this.onRequest(message);
      } else if ("id" in message) {
        this.#requests.settle(message);
      }
    });
  }

  request(method, params) {
    return this.#requests.open(method, params, this.send);
  }
}

export class LegacyClient extends StdioClient {
  async connect() {
    await this.request("initialize", { protocolVersion: LEGACY_VERSION, capabilities, clientInfo });
    this.send(notification("notifications/initialized"));
  }

  async onRequest(request) {
    this.send(await responseTo(request, () => answer(request)));
  }
}

export class ModernClient extends StdioClient {
  async connect() {
    await this.request("server/discover");
  }

  onRequest({ method }) {
    throw new Error(`A modern client was sent the request ${method}`);
  }

  /** Retries with answers for as long as the server has questions. */
  async request(method, params, retry) {
    const _meta = {
      [META.version]: MODERN_VERSION,
      [META.capabilities]: capabilities,
      "io.modelcontextprotocol/clientInfo": clientInfo,
    };
    const result = await super.request(method, { ...params, ...retry, _meta });
    if (result.resultType !== "input_required") {
      return result;
    }
    return this.request(method, params, {
      inputResponses: mapValues(result.inputRequests ?? {}, answer),
      requestState: result.requestState,
    });
  }
}
