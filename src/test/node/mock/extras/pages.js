// Resources whose text a test writes. Each listed resource starts with its description as its text.
import { catalog } from "../catalog.js";
import { announceResourceUpdate } from "../changes.js";
import { text } from "../tools.js";
import { addTools, legacyMethods, modernMethods, wrap } from "./extend.js";

const written = new Map();

addTools({
  write({ uri, content, announce = true }) {
    written.set(uri, content);
    if (announce) announceResourceUpdate(uri);
    return text("written");
  },
});

for (const methods of [legacyMethods, modernMethods]) {
  wrap(methods, "resources/read", (call, read) => {
    const { uri } = call.params;
    const listed = catalog.resources.find((resource) => resource.uri === uri);
    return listed ? { contents: [{ uri, text: written.get(uri) ?? listed.description }] } : read(call);
  });
}
