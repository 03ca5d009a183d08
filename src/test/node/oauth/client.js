// The official TypeScript client, which knows only a URL: node client.js URL REVISION TOOL. It
// signs in wherever it is sent, calls the tool, and prints its text.
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { browse } from "./browse.js";

const [url, revision, tool] = process.argv.slice(2);

// Nothing listens there, as the browser stops short of it.
const redirectUrl = "http://127.0.0.1/callback";
const kept = {};
const authProvider = {
  redirectUrl,
  clientMetadata: { redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
  clientInformation: () => kept.client,
  saveClientInformation: (client) => (kept.client = client),
  tokens: () => kept.tokens,
  saveTokens: (tokens) => (kept.tokens = tokens),
  codeVerifier: () => kept.verifier,
  saveCodeVerifier: (verifier) => (kept.verifier = verifier),
  discoveryState: () => kept.discovery,
  saveDiscoveryState: (discovery) => (kept.discovery = discovery),
  async redirectToAuthorization(link) {
    kept.redirect = await browse(link, ({ href }) => href.startsWith(redirectUrl));
  },
};

const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });

async function connect(transport) {
  const options = revision === "2026-07-28" ? { versionNegotiation: { mode: { pin: revision } } } : {};
  const client = new Client({ name: "sdk-client", version: "1.0.0" }, options);
  await client.connect(transport);
  return client;
}

const first = newTransport();
await connect(first).catch((error) => {
  if (!(error instanceof UnauthorizedError)) throw error;
});
await first.finishAuth(kept.redirect.searchParams);

const client = await connect(newTransport());
const { content } = await client.callTool({ name: tool, arguments: {} });
await client.close();
console.log(content[0].text);
