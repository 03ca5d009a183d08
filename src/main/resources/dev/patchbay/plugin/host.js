// Serves one JavaScript plugin as an MCP server on stdio. See NodeHost.java.
'use strict';
const fs = require('node:fs');
const { register } = require('node:module');
const { Socket } = require('node:net');
const { pathToFileURL } = require('node:url');

// Before it could tell by the syntax, Node took a .js file with no package.json for CommonJS.
const MODULE_DETECTION = String.raw`
  import { readFileSync } from 'node:fs';
  import { compileFunction } from 'node:vm';
  export function load(url, context, next) {
    if (!/^file:(?!.*\/node_modules\/).*\.js$/.test(url)) return next(url, context);
    const source = readFileSync(new URL(url), 'utf8');
    try {
      compileFunction(source);
    } catch {
      return { format: 'module', source, shortCircuit: true };
    }
    return next(url, context);
  }`;

/** Reads a setting, which the plugin's own children are not to inherit. */
function take(name) {
  const value = process.env[`PATCHBAY_PLUGIN_${name}`];
  delete process.env[`PATCHBAY_PLUGIN_${name}`];
  return value;
}

/** Takes stdin and stdout for the protocol. The plugin, and all that it starts, prints to stderr. */
function takeStreams() {
  if (process.platform === 'win32') {
    const streams = { input: process.stdin, output: process.stdout };
    Object.defineProperty(process, 'stdout', { value: process.stderr });
    return streams;
  }
  // Node has no dup2, but a file that is opened gets the lowest free descriptor.
  const move = (fd, flags, substitute) => {
    const moved = fs.openSync(`/dev/fd/${fd}`, flags);
    fs.closeSync(fd);
    fs.openSync(substitute, flags);
    return new Socket({ fd: moved, readable: flags === 'r', writable: flags === 'w' });
  };
  return { input: move(0, 'r', '/dev/null'), output: move(1, 'w', '/dev/fd/2') };
}

/** Gives the enabled tools by name, each with its options. */
async function load(file, options, listed) {
  if (!fs.existsSync(file)) throw new Error('there is no such file. Check "module".');
  if (!process.features.require_module) {
    register?.(`data:text/javascript,${encodeURIComponent(MODULE_DETECTION)}`);
  }
  const plugin = (await import(pathToFileURL(file))).default;
  await plugin?.init?.(options);
  if (!plugin?.tools) throw new Error('its default export has no "tools".');
  const known = Object.keys(plugin.tools).filter((name) => plugin.tools[name]?.execute);
  for (const { name } of listed.filter(({ name }) => !known.includes(name))) {
    console.error(`The plugin has no tool '${name}'. Use one of [${known.join(', ')}].`);
  }
  return new Map(
    listed
      .filter(({ name }) => known.includes(name))
      .map((config) => [config.name, { tool: plugin.tools[config.name], config }]),
  );
}

function definition([name, { tool }]) {
  const { title, description, inputSchema, outputSchema, annotations } = tool;
  const schema = { type: 'object', ...inputSchema };
  return { name, title, description, inputSchema: schema, outputSchema, annotations };
}

const text = (content) => ({ content: [{ type: 'text', text: content }] });

function toResult(value) {
  if (Array.isArray(value?.content) && value.content.every((block) => block?.type)) return value;
  return text(typeof value === 'object' ? JSON.stringify(value, null, 2) : String(value ?? ''));
}

async function call({ tool, config }, args) {
  try {
    return toResult(await tool.execute(args ?? {}, config));
  } catch (thrown) {
    const { content } = toResult(thrown?.message ?? thrown);
    return { content, isError: true };
  }
}

async function answer(tools, { method, params }) {
  if (method === 'server/discover') {
    return { result: { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } } };
  }
  if (method === 'tools/list') {
    return { result: { tools: [...tools].map(definition), ttlMs: 3600000, cacheScope: 'private' } };
  }
  if (method !== 'tools/call') {
    return { error: { code: -32601, message: `Method not found: ${method}` } };
  }
  return tools.has(params.name)
    ? { result: await call(tools.get(params.name), params.arguments) }
    : { error: { code: -32602, message: `Unknown tool: ${params.name}` } };
}

function serve() {
  take('HOST');
  // Or a worker that the plugin starts would run this script.
  process.execArgv = [];
  const { input, output } = takeStreams();
  const file = take('MODULE');
  const loading = load(file, JSON.parse(take('OPTIONS')), JSON.parse(take('TOOLS')));
  // The handshake reports a failure.
  loading.catch(() => {});

  async function respond(line) {
    const { id, ...request } = JSON.parse(line);
    if (id === undefined) return;
    const send = (reply) => output.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...reply })}\n`);
    try {
      send(await answer(await loading, request));
    } catch (thrown) {
      send({ error: { code: -32603, message: `${file}: ${thrown?.message ?? thrown}` } });
    }
  }

  // Not readline, which also ends a line at U+2028.
  let partial = '';
  input.setEncoding('utf8');
  input.on('data', (chunk) => {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop();
    lines.forEach(respond);
  });
  input.on('end', () => process.exit());
}

serve();
