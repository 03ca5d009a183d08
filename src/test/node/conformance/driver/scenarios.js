// What the client does in each scenario, so that the suite's server has something to judge.

const listTools = async (client) => (await client.request("tools/list")).tools;

const callTool = (client, name, args) => client.request("tools/call", { name, arguments: args });

const SAMPLE_OF_TYPE = { string: "sample", number: 2, integer: 2, boolean: true };

const sampleArguments = ({ properties, required = [] }) =>
  Object.fromEntries(required.map((name) => [name, SAMPLE_OF_TYPE[properties[name].type]]));

/** All at once, so that one call's questions and state could leak into another. */
async function callEveryTool(client) {
  const tools = await listTools(client);
  await Promise.all(
    tools.map(({ name, inputSchema }) => callTool(client, name, sampleArguments(inputSchema))),
  );
}

async function useEverything(client) {
  await callEveryTool(client);
  for (const { uri } of (await client.request("resources/list")).resources) {
    await client.request("resources/read", { uri });
  }
  for (const { name } of (await client.request("prompts/list")).prompts) {
    await client.request("prompts/get", { name });
  }
}

/** Lists nothing first: Patchbay has to learn for itself which arguments become headers. */
async function makeGivenCalls(client, { toolCalls }) {
  for (const call of toolCalls) {
    await client.request("tools/call", call);
  }
}

async function echoSchema(client) {
  const tools = await listTools(client);
  const { inputSchema } = tools.find(({ name }) => name === "json_schema_2020_12_tool");
  await callTool(client, "json_schema_echo", { schema: inputSchema });
}

export const scenarios = {
  initialize: listTools,
  tools_call: callEveryTool,
  "elicitation-sep1034-client-defaults": callEveryTool,
  "sse-retry": callEveryTool,
  "request-metadata": listTools,
  "sep-2322-client-request-state": callEveryTool,
  "http-standard-headers": useEverything,
  "http-custom-headers": makeGivenCalls,
  "http-invalid-tool-headers": callEveryTool,
  "json-schema-ref-no-deref": listTools,
  "json-schema-2020-12-preservation": echoSchema,
};
