package dev.patchbay.e2e.playground;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import java.util.List;

/** One provider's documented API: what it demands of a request, and how it streams a reply. */
interface Format {
  int TOKENS_IN = 1200;
  int TOKENS_OUT = 34;
  String SIGNATURE = "c2VhbGVkIHRob3VnaHQ=";

  /** A tool as a request declares it. */
  record Declared(String name, JsonNode schema) {}

  String keyIn(HttpExchange exchange);

  /** Null for a path that is not the chat's. */
  String modelOf(String pathAndQuery, JsonNode request);

  JsonNode list(List<String> models);

  /** Fails where the provider would answer with HTTP 400. */
  void check(JsonNode request);

  List<Declared> tools(JsonNode request);

  /** The texts of all tool results. */
  List<String> results(JsonNode request);

  /** The events up to the end of the text and the calls. */
  List<String> opening(Says reply, int number);

  List<String> closing(Says reply);

  JsonNode error(int status, String message);

  default String errorEvent(String message) {
    return data(error(500, message));
  }

  static String data(Object value) {
    return "data: " + value + "\n\n";
  }
}
