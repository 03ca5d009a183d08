import { readFileSync } from "node:fs";

const defaults = {
  name: "mock",
  journal: undefined, // a file that gets one JSON line for each event
  transport: "stdio", // stdio, http, sse, ws or resumable
  era: "legacy", // legacy, modern or dual
  legacyVersion: "2025-11-25",

  // What it serves. A tool is a definition, or just a name.
  tools: undefined, // by default, all those in tools.js
  extras: [], // modules in extras/, which add tools and methods
  prompts: [],
  resources: [],
  templates: [],
  instructions: undefined,
  capabilities: undefined, // by default, those that the lists above call for
  pageSize: Infinity,
  ttlMs: 0,
  cacheScope: "private",

  // Over the network.
  port: 0,
  replies: "json", // json or sse; a reply that follows other messages is always a stream
  sessions: true,
  lineEnd: "\n", // of event streams
  interrupt: "end", // how the resumable transport breaks off a stream: end, drop or mid-event
  requiredHeaders: {}, // without these, 401
  redirectTo: undefined, // answer everything with a 307 to this URL
  messagesUrl: "/messages", // what the endpoint event of HTTP+SSE names

  // Misbehaviour.
  onDiscover: "reject", // a legacy server's way with server/discover: reject, ignore or exit
  silent: false, // accept everything and answer nothing
  noise: [], // lines to print on stdout before every message
  startDelayMs: 0,
  startGate: undefined, // read nothing until this file exists
  failOnStart: undefined, // print this on stderr and exit with 1
  stubborn: false, // outlive SIGTERM and the end of stdin
  grandchild: false, // start a process that stays
};

export const options = { ...defaults, ...JSON.parse(readFileSync(process.argv[2], "utf8")) };
