// Drives the official 1.x client over HTTP+SSE: node sse-client.js URL TOOL. It calls the tool,
// accepts any elicitation, and prints the names of the listed tools and the call's result.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const [url, name] = process.argv.slice(2);

const client = new Client({ name: "sse-client", version: "1.0.0" }, { capabilities: { elicitation: {} } });
client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: { name: "Ada" } }));
await client.connect(new SSEClientTransport(new URL(url)));

const { tools } = await client.listTools();
const result = await client.callTool({ name, arguments: {} });
await client.close();
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), result }));
