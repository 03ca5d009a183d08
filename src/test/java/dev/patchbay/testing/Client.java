package dev.patchbay.testing;

import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;

/** An MCP client of either era that hides nothing: every message and exchange can be inspected. */
public final class Client {
  private static final JsonNode INFO = object("name", "test-client", "version", "1.0.0");

  private final Era era;
  private final Wire wire;
  private final Inbox inbox = new Inbox();
  private final AtomicInteger lastId = new AtomicInteger();
  private final ObjectNode capabilities = object();
  private final Map<String, String> headers = new ConcurrentHashMap<>();
  private final Map<String, UnaryOperator<JsonNode>> answers = new ConcurrentHashMap<>();
  private String version;
  private JsonNode greeting;

  Client(Era era, Wire wire) {
    this.era = era;
    this.wire = wire;
    version = era.version();
    wire.open(this::receive, inbox::end);
  }

  /** Asks for another revision than the latest of the era. */
  public Client version(String revision) {
    version = revision;
    return this;
  }

  /** Declares a capability. Questions that have no answer set wait in the inbox for one. */
  public Client capability(String name, JsonNode settings) {
    capabilities.set(name, settings);
    return this;
  }

  /** Answers a server's question, in either era's style, and declares the capability for it. */
  public Client answering(String method, UnaryOperator<JsonNode> paramsToResult) {
    capabilities.putIfAbsent(method.substring(0, method.indexOf('/')), object());
    answers.put(method, paramsToResult);
    return this;
  }

  /** Sends a header with every HTTP request. */
  public Client header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  /** Does the handshake, which for a modern client is {@code server/discover}. */
  public Client connect() {
    if (era == Era.MODERN) {
      greeting = request("server/discover").result();
      return this;
    }
    Call call =
        start(
            Request.of("initialize", "protocolVersion", version)
                .param("capabilities", capabilities)
                .param("clientInfo", INFO));
    greeting = call.reply().result();
    header("MCP-Protocol-Version", greeting.path("protocolVersion").asText());
    if (wire instanceof HttpWire && call.exchange().header("Mcp-Session-Id") != null) {
      header("Mcp-Session-Id", call.exchange().header("Mcp-Session-Id"));
    }
    sendNotification("notifications/initialized");
    return this;
  }

  public Era era() {
    return era;
  }

  /** The result of the handshake. */
  public JsonNode greeting() {
    return greeting;
  }

  /** Null without a session. */
  public String sessionId() {
    return headers.get("Mcp-Session-Id");
  }

  /** Everything that this client has received, on any stream. */
  public Inbox inbox() {
    return inbox;
  }

  /** Arguments are keys and values in turn. */
  public Message callTool(String name, Object... arguments) {
    return request(Request.toolCall(name, arguments));
  }

  public Message getPrompt(String name) {
    return request("prompts/get", "name", name);
  }

  public Message readResource(String uri) {
    return request("resources/read", "uri", uri);
  }

  public List<String> toolNames() {
    return Json.each(list("tools/list", "tools"), "name");
  }

  /** The entries of all pages of a list. */
  public ArrayNode list(String method, String field) {
    ArrayNode entries = object().arrayNode();
    JsonNode page = request(method).result();
    while (true) {
      page.required(field).forEach(entries::add);
      if (!page.hasNonNull("nextCursor")) {
        return entries;
      }
      page = request(method, "cursor", page.get("nextCursor")).result();
    }
  }

  /** Params are keys and values in turn. */
  public Message request(String method, Object... params) {
    return request(Request.of(method, params));
  }

  /** Waits for the final reply, answering {@code input_required} results on the way. */
  public Message request(Request request) {
    Message reply = start(request).reply();
    JsonNode result = reply.json().path("result");
    if (era == Era.LEGACY || !result.path("resultType").asText().equals("input_required")) {
      return reply;
    }
    ObjectNode responses = object();
    for (var question : result.path("inputRequests").properties()) {
      responses.set(question.getKey(), answerTo(question.getValue()));
    }
    if (result.has("requestState")) {
      request.param("requestState", result.get("requestState"));
    }
    return request(request.id(lastId.incrementAndGet()).param("inputResponses", responses));
  }

  /** Sends a request without waiting for its reply. */
  public Call start(Request request) {
    return start(request, UnaryOperator.identity());
  }

  /** Sends a request after editing its finished text, for what a JSON tree cannot express. */
  public Call start(Request request, UnaryOperator<String> edit) {
    ObjectNode message = request.message();
    message.putIfAbsent("id", Json.tree(lastId.incrementAndGet()));
    Map<String, String> allHeaders = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    allHeaders.putAll(headers);
    if (era == Era.MODERN) {
      ObjectNode meta = message.withObject("/params/_meta");
      meta.putIfAbsent(META_PREFIX + "protocolVersion", Json.tree(version));
      meta.putIfAbsent(META_PREFIX + "clientCapabilities", capabilities);
      meta.putIfAbsent(META_PREFIX + "clientInfo", INFO);
      allHeaders.put("MCP-Protocol-Version", version);
      allHeaders.putAll(request.mirroredHeaders());
    }
    allHeaders.putAll(request.headers());
    int messagesBefore = inbox.size();
    Optional<Exchange> exchange = wire.send(edit.apply(message.toString()), allHeaders);
    return new Call(this, message.get("id"), messagesBefore, exchange);
  }

  /** Sends any text and waits for the next reply, whatever its id. */
  public Message sendRaw(String text) {
    int messagesBefore = inbox.size();
    return wire.send(text, headers)
        .map(Exchange::reply)
        .orElseGet(() -> inbox.awaitFrom(messagesBefore, "reply", Message::isReply));
  }

  /** Over HTTP, waits until Patchbay has taken the notification, so that order is kept. */
  public void sendNotification(String method, Object... params) {
    wire.send(Request.of(method, params).toString(), headers).ifPresent(Exchange::body);
  }

  /** Answers a request from the inbox. */
  public void answer(Message question, JsonNode result) {
    JsonNode reply = object("jsonrpc", "2.0", "id", question.id(), "result", result);
    wire.send(reply.toString(), headers);
  }

  /** Opens whatever the era and transport need for list changes to reach the inbox. */
  public Client listen() {
    if (era == Era.LEGACY) {
      wire.sendEmpty("GET", headers).ifPresent(Exchange::status);
      return this;
    }
    JsonNode lists =
        object("toolsListChanged", true, "promptsListChanged", true, "resourcesListChanged", true);
    start(Request.of("subscriptions/listen", "notifications", lists));
    inbox.await("notifications/subscriptions/acknowledged");
    return this;
  }

  /** Makes a GET or DELETE in this client's session. */
  public Exchange http(String method) {
    return wire.sendEmpty(method, headers).orElseThrow();
  }

  private void receive(Message message) {
    inbox.add(message);
    if (message.json().has("id") && answers.containsKey(message.method())) {
      // An answer may wait for the test, and must not hold up the messages behind it.
      var unused = Background.run(() -> answer(message, answerTo(message.json())));
    }
  }

  private JsonNode answerTo(JsonNode question) {
    UnaryOperator<JsonNode> answer = answers.get(question.path("method").asText());
    if (answer == null) {
      throw new AssertionError("This client has no answer to " + question);
    }
    return answer.apply(question.path("params"));
  }
}
