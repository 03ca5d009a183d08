// A real OpenID provider, and an MCP server that takes its tokens. It prints both URLs as JSON.
// Whoever comes is signed in as "engineer", and consents to all that is asked.
import { generateKeyPairSync, randomUUID, verify } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import Provider from "oidc-provider";

async function listen(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

const issuer = await listen((request, response) =>
  request.url.startsWith("/interaction/") ? approve(request, response) : provider.callback()(request, response),
);

const provider = new Provider(issuer, {
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  cookies: { keys: [randomUUID()] },
  scopes: ["openid", "offline_access", "mcp"],
  findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
  extraTokenClaims: () => ({ groups: ["engineering"] }),
  features: {
    devInteractions: { enabled: false },
    registration: { enabled: true },
    resourceIndicators: { getResourceServerInfo: () => ({ scope: "mcp", accessTokenFormat: "jwt" }) },
  },
});

async function approve(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: "engineer", clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  grant.addResourceScope(params.resource, "mcp");
  const result = { login: { accountId: "engineer" }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

function claimsOf({ headers: { authorization = "" } }) {
  const [header, claims, signature = ""] = authorization.replace("Bearer ", "").split(".");
  const signed = verify("sha256", Buffer.from(`${header}.${claims}`), publicKey, Buffer.from(signature, "base64url"));
  return signed ? JSON.parse(Buffer.from(claims, "base64url")) : undefined;
}

const server = `${await listen(serve)}/mcp`;

async function serve(request, response) {
  const claims = claimsOf(request);
  if (request.url === "/.well-known/oauth-protected-resource/mcp") {
    response.end(JSON.stringify({ resource: server, authorization_servers: [issuer], scopes_supported: ["mcp"] }));
  } else if (claims?.aud !== server) {
    response.writeHead(401, { "www-authenticate": "Bearer" }).end();
  } else {
    const notes = new McpServer({ name: "notes", version: "1.0.0" });
    notes.registerTool("token", {}, () => ({ content: [{ type: "text", text: JSON.stringify(claims) }] }));
    const transport = new StreamableHTTPServerTransport({});
    await notes.connect(transport);
    await transport.handleRequest(request, response);
  }
}

process.stdin.on("end", () => process.exit(0)).resume();
console.log(JSON.stringify({ issuer, server }));
