package dev.patchbay.gateway;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import java.util.List;
import java.util.function.UnaryOperator;

/** Finds the resource URIs in the result of a tool, a prompt or a read. */
record Links(UnaryOperator<String> rewrite) {
  /** The members that lead from a result to something with a URI. */
  private static final List<String> PATHS = List.of("content", "contents", "messages", "resource");

  /** As deep as messages[].content.resource. */
  private static final int DEPTH = 4;

  /** Shows each URI to {@code rewrite}. A response in which none changes is returned as it is. */
  static Message rewrite(Message response, UnaryOperator<String> rewrite) {
    Fields result = response.result();
    Fields rewritten = new Links(rewrite).within(result, DEPTH);
    return rewritten.equals(result) ? response : response.withResult(rewritten);
  }

  private Fields within(Fields object, int depth) {
    Fields changed = object;
    for (String path : PATHS) {
      Json child = object.get(path);
      Json visited = child == null ? null : visit(child, depth);
      changed = visited == null || visited.equals(child) ? changed : changed.with(path, visited);
    }
    return changed;
  }

  private Json visit(Json value, int depth) {
    if (depth == 0) {
      return value;
    }
    if (value.isArray()) {
      List<Json> elements = value.elements();
      List<Json> visited = elements.stream().map(element -> visit(element, depth - 1)).toList();
      return visited.equals(elements) ? value : Json.array(visited);
    }
    Fields object = value.fields();
    Fields changed = within(object, depth - 1);
    String uri = object.text("uri");
    String shown = uri == null ? null : rewrite.apply(uri);
    changed = shown == null || shown.equals(uri) ? changed : changed.with("uri", shown);
    return changed.equals(object) ? value : changed;
  }
}
