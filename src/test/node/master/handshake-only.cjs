// Like the sample server in Master MCP Server's guide: it declares tools and resources, but answers
// only `initialize`. It notes in a file beside it that it was greeted.
const { writeFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  if (method !== "initialize") return;
  const changing = { listChanged: true };
  const result = {
    protocolVersion: "2025-06-18",
    capabilities: { tools: changing, resources: changing },
    serverInfo: { name: "handshake-only", version: "1" },
  };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  writeFileSync(`${__dirname}/greeted`, "");
});
