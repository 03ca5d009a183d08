package dev.patchbay.e2e;

import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.e2e.OfficialClient.Step;
import dev.patchbay.testing.Checkout;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * One of the protocol's reference servers, with the lists that it has and a tour of what it does.
 */
record ReferenceServer(String name, List<String> arguments, List<String> lists, List<Step> tour) {
  static ReferenceServer everything() {
    return new ReferenceServer(
        "everything",
        List.of("stdio"),
        List.of("tools/list", "prompts/list", "resources/list", "resources/templates/list"),
        List.of(
            call("echo", "{'message':'héllo 😀'}"),
            call("get-sum", "{'a':0.1, 'b':0.2}"),
            call("get-sum", "{'a':'not a number'}"),
            call("get-tiny-image", "{}"),
            call("get-annotated-message", "{'messageType':'error', 'includeImage':true}"),
            call("get-structured-content", "{'location':'Chicago'}"),
            call("get-resource-links", "{'count':2}"),
            call("trigger-long-running-operation", "{'duration':0.05, 'steps':2}"),
            step("prompts/get", "{'name':'args-prompt', 'arguments':{'city':'Oslo'}}"),
            step("resources/read", "{'uri':'demo://resource/static/document/architecture.md'}"),
            step(
                "completion/complete",
                "{'ref':{'type':'ref/prompt', 'name':'completable-prompt'}, 'argument':{'name':'department', 'value':'E'}}"),
            step(
                "completion/complete",
                "{'ref':{'type':'ref/resource', 'uri':'demo://resource/dynamic/text/{resourceId}'}, 'argument':{'name':'resourceId', 'value':'1'}}")));
  }

  static ReferenceServer filesystem(Path folder) {
    Path note = folder.resolve("note.txt");
    return new ReferenceServer(
        "filesystem",
        List.of(folder.toString()),
        List.of("tools/list"),
        List.of(
            call("write_file", "{'path':'" + note + "', 'content':'one\\ntwo'}"),
            call("read_text_file", "{'path':'" + note + "'}"),
            call("list_directory", "{'path':'" + folder + "'}"),
            call("read_text_file", "{'path':'" + folder.resolve("absent.txt") + "'}")));
  }

  static ReferenceServer memory() {
    return new ReferenceServer(
        "memory",
        List.of(),
        List.of("tools/list", "resources/list"),
        List.of(
            call(
                "create_entities",
                "{'entities':[{'name':'Ada', 'entityType':'person', 'observations':['counts']}]}"),
            call("search_nodes", "{'query':'counts'}"),
            step("resources/read", "{'uri':'memory://knowledge-graph'}")));
  }

  List<String> command() {
    Path script =
        Checkout.NODE_PROJECT.resolve(
            "node_modules/@modelcontextprotocol/server-" + name + "/dist/index.js");
    return Stream.concat(Stream.of(Checkout.program("node"), script.toString()), arguments.stream())
        .toList();
  }

  /** A copy of a definition, or of a request's params, with this server's prefix on the name. */
  JsonNode prefixed(JsonNode named) {
    ObjectNode copy = named.deepCopy();
    if (copy.has("ref")) {
      copy.set("ref", prefixed(copy.get("ref")));
    } else if (copy.has("name") && !copy.has("uri") && !copy.has("uriTemplate")) {
      copy.put("name", name + "__" + copy.get("name").asText());
    }
    return copy;
  }

  private static Step call(String tool, String arguments) {
    return new Step("tools/call", object("name", tool, "arguments", json(arguments)));
  }

  private static Step step(String method, String params) {
    return new Step(method, json(params));
  }
}
