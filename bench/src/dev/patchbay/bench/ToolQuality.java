package dev.patchbay.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.patchbay.bench.SearchHome.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** LiveMCPBench: its servers' tools are served on loopback, and found through the gateway. */
final class ToolQuality {
  private static final String FIND = "patchbay_find_tools";

  private ToolQuality() {}

  static void measure(Path folder, Database database, Verdicts verdicts) throws IOException {
    Map<String, List<Json>> servers =
        Corpus.lines(folder.resolve("tools.jsonl")).stream()
            .collect(groupingBy(tool -> tool.get("server").string(), LinkedHashMap::new, toList()));
    HttpServer listener = HttpServer.create(Loopback.address(0), servers.size());
    List<String> entries = new ArrayList<>();
    servers.forEach(
        (name, tools) -> {
          String path = "/" + entries.size() + "/mcp";
          listener.createContext(path, exchange -> answer(exchange, tools));
          entries.add(
              "\"%s\": {\"type\": \"http\", \"url\": \"http://%s:%d%s\"}"
                  .formatted(name, Loopback.HOST, listener.getAddress().getPort(), path));
        });
    listener.start();
    String settings =
        "\"builtinTools\": false, \"mcpServers\": {" + String.join(",", entries) + "}";
    try (SearchHome home = SearchHome.on(database);
        Conversation plain = new Conversation(SearchHome.on(Database.SQLITE), settings);
        Conversation searching = new Conversation(home, "\"toolSearch\": true, " + settings)) {
      Json full = plain.ask("tools/list", "");
      Map<String, String> labels =
          labels(full, servers.values().stream().flatMap(List::stream).toList());
      verdicts.atMost(
          "`tools/list` bytes, of those for all " + labels.size() + " tools",
          "%.2f%%",
          100.0 * bytes(searching.ask("tools/list", "")) / bytes(full),
          2);
      verdicts.atLeast(
          "LiveMCPBench hit@5",
          "%.3f",
          hitRate(searching, Corpus.lines(folder.resolve("queries.jsonl")), labels),
          0.67);
    } finally {
      listener.stop(0);
    }
  }

  private static int bytes(Json result) {
    return result.raw().getBytes(UTF_8).length;
  }

  /** What the labels call each listed name. The list keeps the order of the servers' tools. */
  private static Map<String, String> labels(Json list, List<Json> tools) {
    List<Json> listed = list.get("tools").elements();
    if (listed.size() != tools.size()) {
      throw new Failure(listed.size() + " of " + tools.size() + " tools were listed");
    }
    Map<String, String> labels = new HashMap<>();
    for (int i = 0; i < tools.size(); i++) {
      Json tool = tools.get(i);
      labels.put(
          listed.get(i).get("name").string(),
          tool.get("server").string() + "/" + tool.get("name").string());
    }
    return labels;
  }

  private static double hitRate(
      Conversation gateway, List<Json> queries, Map<String, String> labels) throws IOException {
    Wait.Condition embedded =
        () -> !gateway.call(FIND, "\"query\":\"file\"").get("notice").exists();
    if (!Wait.until(Duration.ofMinutes(1), Duration.ofMillis(100), embedded)) {
      throw new Failure("the tools were not embedded within a minute");
    }
    double hits = 0;
    for (Json query : queries) {
      List<String> relevant = query.get("relevant").elements().stream().map(Json::string).toList();
      Json found = gateway.call(FIND, "\"limit\":5,\"query\":" + query.get("query").raw());
      if (found.get("tools").elements().stream()
          .anyMatch(tool -> relevant.contains(labels.get(tool.get("name").string())))) {
        hits++;
      }
    }
    return hits / queries.size();
  }

  private static void answer(HttpExchange exchange, List<Json> tools) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Json request = Json.of(body.isEmpty() ? "{}" : body);
      if (!request.get("id").exists()) {
        exchange.sendResponseHeaders(body.isEmpty() ? 405 : 202, -1);
        return;
      }
      String outcome =
          switch (request.get("method").string()) {
            case "initialize" ->
                """
                "result": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}},
                           "serverInfo": {"name": "bench", "version": "1"}}""";
            case "tools/list" ->
                tools.stream()
                    .map(ToolQuality::definition)
                    .collect(joining(",", "\"result\":{\"tools\":[", "]}"));
            default -> "\"error\":{\"code\":-32601,\"message\":\"Method not found\"}";
          };
      byte[] reply =
          ("{\"jsonrpc\":\"2.0\",\"id\":" + request.get("id").raw() + "," + outcome + "}")
              .getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, reply.length);
      exchange.getResponseBody().write(reply);
    }
  }

  private static String definition(Json tool) {
    return "{\"name\":%s,\"description\":%s,\"inputSchema\":%s}"
        .formatted(
            tool.get("name").raw(), tool.get("description").raw(), tool.get("inputSchema").raw());
  }
}
