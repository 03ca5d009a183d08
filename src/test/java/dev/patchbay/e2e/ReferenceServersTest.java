package dev.patchbay.e2e;

import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.e2e.OfficialClient.Step;
import dev.patchbay.e2e.OfficialClient.Target;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The official clients get from the reference servers through Patchbay what they get directly. */
@Tag("node")
class ReferenceServersTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final Map<String, String> LIST_FIELDS =
      Map.of(
          "tools/list",
          "tools",
          "prompts/list",
          "prompts",
          "resources/list",
          "resources",
          "resources/templates/list",
          "resourceTemplates");

  /**
   * Listed only to a client that can be asked. Patchbay says that it can wherever a later request
   * may come with that capability: over HTTP, and from a modern client.
   */
  private static final String TOOLS_THAT_ASK = "everything__trigger-.*(elicitation|sampling).*";

  /** What a client got: the entries of each list, and the results of the tours in order. */
  private record Outcome(Map<String, List<JsonNode>> lists, List<JsonNode> results) {
    Outcome() {
      this(new HashMap<>(), new ArrayList<>());
    }

    List<JsonNode> list(String method) {
      return lists.computeIfAbsent(method, key -> new ArrayList<>());
    }

    List<String> names(String method) {
      return Json.each(Json.tree(list(method)), "name");
    }
  }

  @ParameterizedTest
  @EnumSource(OfficialClient.class)
  void aClientGetsWhatItGetsDirectly(OfficialClient client) {
    List<ReferenceServer> servers =
        List.of(
            ReferenceServer.everything(),
            ReferenceServer.filesystem(sandbox.newFolder()),
            ReferenceServer.memory());
    Outcome direct = new Outcome();
    for (ReferenceServer server : servers) {
      Target target = new Target(null, server.command(), freshMemory(), false);
      Outcome own = visit(client, target, server.lists(), server.tour());
      own.lists()
          .forEach(
              (method, entries) ->
                  entries.forEach(entry -> direct.list(method).add(server.prefixed(entry))));
      direct.results().addAll(own.results());
    }
    List<Step> tours =
        servers.stream()
            .flatMap(
                server ->
                    server.tour().stream()
                        .map(step -> new Step(step.method(), server.prefixed(step.params()))))
            .toList();

    for (Transport transport : Transport.values()) {
      Outcome relayed =
          visit(client, gateway(servers, transport), List.copyOf(LIST_FIELDS.keySet()), tours);

      if (transport == Transport.HTTP || client == OfficialClient.TYPESCRIPT_2) {
        relayed
            .list("tools/list")
            .removeIf(tool -> tool.get("name").asText().matches(TOOLS_THAT_ASK));
      }
      assertThat(relayed.results())
          .as("results over %s", transport)
          .containsExactlyElementsOf(direct.results());
      for (String method : LIST_FIELDS.keySet()) {
        assertThat(relayed.names(method))
            .as("%s over %s", method, transport)
            .isEqualTo(direct.names(method));
        assertThat(relayed.list(method))
            .as("%s over %s", method, transport)
            .isNotEmpty()
            .containsExactlyElementsOf(direct.list(method));
      }
    }
  }

  private static Outcome visit(
      OfficialClient client, Target target, List<String> lists, List<Step> tour) {
    List<Step> steps =
        Stream.concat(lists.stream().map(method -> new Step(method, object())), tour.stream())
            .toList();
    List<JsonNode> results = client.run(sandbox, target, steps);
    Outcome outcome = new Outcome();
    for (int i = 0; i < lists.size(); i++) {
      results.get(i).get(LIST_FIELDS.get(lists.get(i))).forEach(outcome.list(lists.get(i))::add);
    }
    results.stream().skip(lists.size()).forEach(outcome.results()::add);
    if (client == OfficialClient.TYPESCRIPT_2) {
      dropWhatOnlyOneEraHas(outcome);
    }
    return outcome;
  }

  /** This client is legacy on one side of the comparison and modern on the other. */
  private static void dropWhatOnlyOneEraHas(Outcome outcome) {
    outcome.list("tools/list").forEach(tool -> ((ObjectNode) tool).remove("execution"));
    for (JsonNode result : outcome.results()) {
      ObjectNode fields = ((ObjectNode) result).remove(List.of("ttlMs", "cacheScope"));
      fields.withObjectProperty("_meta").remove(META_PREFIX + "serverInfo");
    }
  }

  private static Target gateway(List<ReferenceServer> servers, Transport transport) {
    Config config = new Config();
    for (ReferenceServer server : servers) {
      config.server(
          server.name(), Config.command(server.command()).set("env", Json.tree(freshMemory())));
    }
    Launch launch = sandbox.patchbay(config);
    return transport == Transport.HTTP
        ? new Target(launch.serve().url().toString(), null, null, true)
        : new Target(null, launch.commandLine(), launch.environment(), true);
  }

  private static Map<String, String> freshMemory() {
    return Map.of("MEMORY_FILE_PATH", sandbox.newFolder().resolve("memory.jsonl").toString());
  }
}
