// What the mock lists. Tools may change it while the mock runs.
import { options } from "./options.js";

export const catalog = {
  tools: [],
  prompts: options.prompts,
  resources: options.resources,
  resourceTemplates: options.templates,
};

/** URIs that a result has linked to. They can be read, though no list has them. */
export const linkedUris = new Set();

export function addTool(tool) {
  catalog.tools.push(typeof tool === "string" ? { name: tool, inputSchema: { type: "object" } } : tool);
}

export function findTool(name) {
  return catalog.tools.find((tool) => tool.name === name);
}

export function hasResource(uri) {
  return (
    linkedUris.has(uri) ||
    catalog.resources.some((resource) => resource.uri === uri) ||
    catalog.resourceTemplates.some(({ uriTemplate }) => uri.startsWith(uriTemplate.split("{")[0]))
  );
}

export function page(list, cursor) {
  const start = Number(cursor ?? 0);
  const end = start + options.pageSize;
  const nextCursor = end < catalog[list].length ? String(end) : undefined;
  return { [list]: catalog[list].slice(start, end), nextCursor };
}
