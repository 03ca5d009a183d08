package dev.patchbay.api;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.tool.InputSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Reads an operation's path and query, whose values are all text, as the types that it declares.
 */
final class Parameters {
  private final Fields properties;
  private final InputSchema schema;

  Parameters(Contract contract, List<Json> declared) {
    Map<String, Json> schemas = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Json each : declared) {
      Fields parameter = contract.resolve(each.fields());
      String name = Objects.requireNonNull(parameter.text("name"));
      if (parameter.isTrue("explode")) {
        parameter.fields("schema").fields("properties").forEach(schemas::put);
      } else {
        schemas.put(name, parameter.fields("schema"));
      }
      if (parameter.isTrue("required")) {
        required.add(name);
      }
    }
    this.properties = Fields.of(schemas);
    this.schema =
        contract.checker(
            Fields.of("properties", properties)
                .with("required", Json.arrayOfText(required))
                .with("additionalProperties", false));
  }

  Fields read(Map<String, List<String>> given) {
    Map<String, Json> values = new LinkedHashMap<>();
    given.forEach(
        (name, texts) ->
            values.put(
                name, typed(Objects.toString(properties.fields(name).text("type"), ""), texts)));
    String problems = schema.problemsWith(Fields.of(values));
    if (!problems.isEmpty()) {
      throw RpcException.invalidRequest("Invalid parameters: " + problems + ".");
    }
    return schema.withDefaults(Fields.of(values));
  }

  /** What does not fit its type stays text, for the schema to refuse. */
  private static Json typed(String type, List<String> texts) {
    if (type.equals("array") || texts.size() != 1) {
      return Json.arrayOfText(texts);
    }
    String text = texts.get(0);
    boolean literal =
        (type.equals("integer") && text.matches("0|-?[1-9]\\d{0,17}"))
            || (type.equals("boolean") && text.matches("true|false"));
    return literal ? Json.parse(text) : Json.of(text);
  }
}
