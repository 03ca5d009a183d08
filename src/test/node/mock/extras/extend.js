// How an extra adds to the mock.
import { addTool } from "../catalog.js";
import { methodsOf } from "../methods.js";
import { tools } from "../tools.js";

export const legacyMethods = methodsOf({ modern: false });
export const modernMethods = methodsOf({ modern: true });

export function addTools(more) {
  Object.assign(tools, more);
  Object.keys(more).forEach(addTool);
}

/** The wrapper gets the call, and the handler that it replaces. */
export function wrap(methods, name, wrapper) {
  const handler = methods[name];
  methods[name] = (call) => wrapper(call, handler);
}
