// The requests that the mock answers. Answers carry its name, so a test can tell who gave them.
import { addTool, catalog, findTool, hasResource, page } from "./catalog.js";
import { addLegacyPeer, listen } from "./changes.js";
import { options } from "./options.js";
import { CODE, MODERN_VERSION, RpcError } from "./protocol.js";
import { askName, text, tools } from "./tools.js";

export const serverInfo = { name: options.name, version: "1.0.0" };

(options.tools ?? Object.keys(tools)).forEach(addTool);

const capabilities = options.capabilities ?? {
  tools: { listChanged: true },
  logging: {},
  completions: {},
  ...(catalog.prompts.length > 0 && { prompts: { listChanged: true } }),
  ...(catalog.resources.length + catalog.resourceTemplates.length > 0 && {
    resources: { listChanged: true, subscribe: true },
  }),
};

/** A prompt or resource whose name ends in "ask" puts a question to the client first. */
async function contentOf(call, name) {
  const answer = name.endsWith("ask") ? ` ${JSON.stringify(await askName(call))}` : "";
  return `${options.name}:${name}${answer}`;
}

const common = {
  "tools/list": ({ params }) => page("tools", params.cursor),
  "prompts/list": ({ params }) => page("prompts", params.cursor),
  "resources/list": ({ params }) => page("resources", params.cursor),
  "resources/templates/list": ({ params }) => page("resourceTemplates", params.cursor),

  "tools/call"(call) {
    const { name, arguments: args = {} } = call.params;
    if (!findTool(name)) throw new RpcError(CODE.invalidParams, `Unknown tool: ${name}`);
    return Object.hasOwn(tools, name) ? tools[name](args, call) : text(`${options.name}:${name}`);
  },

  async "prompts/get"(call) {
    const { name } = call.params;
    if (!catalog.prompts.some((prompt) => prompt.name === name)) {
      throw new RpcError(CODE.invalidParams, `Unknown prompt: ${name}`);
    }
    return { messages: [{ role: "user", content: { type: "text", text: await contentOf(call, name) } }] };
  },

  async "resources/read"(call) {
    const { uri } = call.params;
    if (!hasResource(uri) || uri.endsWith("missing")) {
      throw new RpcError(call.modern ? CODE.invalidParams : CODE.resourceNotFound, "No such resource", { uri });
    }
    return { contents: [{ uri, text: await contentOf(call, uri) }] };
  },

  "completion/complete": ({ params: { ref, argument } }) => ({
    completion: { values: [`${options.name}:${ref.name ?? ref.uri}:${argument.value}`] },
  }),

  // A method that no revision defines.
  "mock/echo": ({ params }) => ({ echoed: params.value }),
};

const legacy = {
  ...common,
  initialize({ peer, params }) {
    peer.initialized = true;
    peer.capabilities = params.capabilities;
    addLegacyPeer(peer);
    return { protocolVersion: options.legacyVersion, capabilities, serverInfo, instructions: options.instructions };
  },
  ping: () => ({}),
  "logging/setLevel"({ peer, params }) {
    peer.logLevel = params.level;
    return {};
  },
  "resources/subscribe"({ peer, params }) {
    peer.subscribedUris.add(params.uri);
    return {};
  },
  "resources/unsubscribe"({ peer, params }) {
    peer.subscribedUris.delete(params.uri);
    return {};
  },
};

const modern = {
  ...common,
  "server/discover": () => ({
    supportedVersions: options.era === "dual" ? [MODERN_VERSION, options.legacyVersion] : [MODERN_VERSION],
    capabilities,
    instructions: options.instructions,
  }),
  "subscriptions/listen": listen,
};

export const methodsOf = (call) => (call.modern ? modern : legacy);
