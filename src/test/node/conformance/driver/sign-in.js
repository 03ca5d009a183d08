// What a user would tell the bridge so that it can sign in.

import { once } from "node:events";
import { createServer } from "node:net";

const CLIENT_METADATA_URL = "https://conformance-test.local/client-metadata.json";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function signInOptions(scenario, { client_id, client_secret }) {
  const oauth = {
    clientId: client_id,
    clientSecret: client_secret,
    clientMetadataUrl: CLIENT_METADATA_URL,
    grant: scenario.includes("client-credentials") ? "client_credentials" : undefined,
    callbackPort: await freePort(),
  };
  return Object.entries(oauth).flatMap(([key, value]) => (value ? ["--oauth", `${key}=${value}`] : []));
}
