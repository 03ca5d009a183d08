package dev.patchbay.endpoint;

import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.InputRequired;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import java.util.List;

/** Makes a modern response one that a legacy client accepts. A legacy response passes untouched. */
final class LegacyResults {
  private static final List<String> MODERN_ONLY =
      List.of(InputRequired.RESULT_TYPE, "ttlMs", "cacheScope");
  private static final String STRUCTURED = "structuredContent";
  private static final String OUTPUT_SCHEMA = "outputSchema";

  // A workspace gives the same list until it changes, so it is gone through once.
  private Json lastTools = Literal.NULL;
  private Json lastLegacyTools = Literal.NULL;

  Message translate(Message request, Message response) {
    if (response.isError()) {
      boolean notFound =
          request.is(Method.READ_RESOURCE)
              && response.hasErrorCode(ErrorCode.INVALID_PARAMS)
              && response.error().fields("data").has("uri");
      return notFound ? response.withErrorCode(ErrorCode.RESOURCE_NOT_FOUND) : response;
    }
    if (!response.result().has(InputRequired.RESULT_TYPE)) {
      return response;
    }
    Fields result = response.result().without(MODERN_ONLY);
    Json structured = result.get(STRUCTURED);
    if (structured != null && !structured.isObject()) {
      result = result.with(STRUCTURED, Fields.of("result", structured));
    }
    Json tools = request.is(ListKind.TOOLS.method) ? result.get(ListKind.TOOLS.field) : null;
    return response.withResult(
        tools == null ? result : result.with(ListKind.TOOLS.field, legacyTools(tools)));
  }

  /** Legacy clients reject the whole list over one output schema that is not of an object. */
  @SuppressWarnings("ReferenceEquality")
  private Json legacyTools(Json tools) {
    if (tools != lastTools) {
      List<Json> all = tools.elements();
      List<Json> adapted = all.stream().map(LegacyResults::withoutForeignSchema).toList();
      lastTools = tools;
      lastLegacyTools = adapted.equals(all) ? tools : Json.array(adapted);
    }
    return lastLegacyTools;
  }

  private static Json withoutForeignSchema(Json tool) {
    Json schema = tool.fields().get(OUTPUT_SCHEMA);
    return schema == null || "object".equals(schema.fields().text("type"))
        ? tool
        : tool.fields().without(OUTPUT_SCHEMA);
  }
}
