package dev.patchbay.e2e;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Sandbox;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The official SDKs' clients, behind one way to make a series of requests. */
enum OfficialClient {
  TYPESCRIPT_1,
  /**
   * Modern towards Patchbay. The reference servers are legacy, so it meets them as a legacy client.
   */
  TYPESCRIPT_2,
  JAVA;

  record Step(String method, JsonNode params) {}

  /** Either a URL, or a command line with its environment. */
  record Target(String url, List<String> command, Map<String, String> env, boolean speaksModern) {}

  private static final ObjectMapper MAPPER = new ObjectMapper();

  /** Connects, and returns the result of each step as the SDK gave it to its caller. */
  List<JsonNode> run(Sandbox sandbox, Target target, List<Step> steps) {
    return switch (this) {
      case TYPESCRIPT_1 -> runInNode(sandbox, object("sdk", 1), target, steps);
      case TYPESCRIPT_2 ->
          runInNode(sandbox, object("sdk", 2, "modern", target.speaksModern()), target, steps);
      case JAVA -> runInJava(target, steps);
    };
  }

  private static List<JsonNode> runInNode(
      Sandbox sandbox, ObjectNode plan, Target target, List<Step> steps) {
    plan.setAll(object("target", target, "requests", steps));
    Path planFile = Sandbox.write(sandbox.newFolder().resolve("plan.json"), plan.toString());
    Path script = Checkout.NODE_PROJECT.resolve("sdk/client.js");
    Child.Exit exit =
        sandbox.start(new ProcessBuilder("node", script.toString(), planFile.toString())).finish();
    assertThat(exit.code()).as("the client's exit code").isZero();
    return Json.parse(exit.stdout()).valueStream().toList();
  }

  private static List<JsonNode> runInJava(Target target, List<Step> steps) {
    McpSyncClient client = McpClient.sync(javaTransport(target)).build();
    try {
      client.initialize();
      return steps.stream().map(step -> Json.tree(perform(client, step))).toList();
    } finally {
      client.closeGracefully();
    }
  }

  private static McpClientTransport javaTransport(Target target) {
    if (target.url() != null) {
      return HttpClientStreamableHttpTransport.builder(target.url()).build();
    }
    List<String> command = target.command();
    ServerParameters server =
        ServerParameters.builder(command.get(0))
            .args(command.subList(1, command.size()))
            .env(target.env())
            .build();
    StdioClientTransport transport =
        new StdioClientTransport(server, new JacksonMcpJsonMapper(MAPPER));
    transport.setStdErrorHandler(line -> {});
    return transport;
  }

  private static Object perform(McpSyncClient client, Step step) {
    JsonNode params = step.params();
    return switch (step.method()) {
      case "tools/list" -> client.listTools();
      case "prompts/list" -> client.listPrompts();
      case "resources/list" -> client.listResources();
      case "resources/templates/list" -> client.listResourceTemplates();
      case "tools/call" ->
          client.callTool(MAPPER.convertValue(params, McpSchema.CallToolRequest.class));
      case "prompts/get" ->
          client.getPrompt(MAPPER.convertValue(params, McpSchema.GetPromptRequest.class));
      case "resources/read" ->
          client.readResource(MAPPER.convertValue(params, McpSchema.ReadResourceRequest.class));
      case "completion/complete" ->
          client.completeCompletion(MAPPER.convertValue(params, McpSchema.CompleteRequest.class));
      default -> throw new IllegalArgumentException("no SDK call for " + step.method());
    };
  }
}
