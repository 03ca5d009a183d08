package dev.patchbay.e2e.playground;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** A scripted model at one provider, and the requests that it has had. */
final class Model {
  final Api api;
  final String name;
  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  final CountDownLatch released = new CountDownLatch(1);
  volatile boolean wasLeft;
  private final List<Says> script;

  Model(Api api, String name, List<Says> script) {
    this.api = api;
    this.name = name;
    this.script = script;
  }

  /** The last reply is repeated. */
  synchronized Says replyTo(JsonNode request) {
    requests.add(request);
    return script.get(Math.min(requests.size(), script.size()) - 1);
  }

  /** As the form gives it. */
  String choice() {
    return api.label + "/" + name;
  }

  JsonNode lastRequest() {
    return requests.get(requests.size() - 1);
  }

  List<String> lastResults() {
    return api.format.results(lastRequest());
  }

  List<String> toolsIn(int request) {
    return api.format.tools(requests.get(request)).stream().map(Format.Declared::name).toList();
  }
}
