package dev.patchbay.playground;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Keeps a tool's schema as its server wrote it, but for what providers are known to refuse. */
final class ToolSchemas {
  private static final int DEEPEST = 32;
  private static final List<String> ALTERNATIVES = List.of("allOf", "anyOf", "oneOf");
  private static final List<String> REFUSED_AT_TOP =
      List.of("allOf", "anyOf", "oneOf", "not", "enum", "$ref", "$schema");
  private static final Set<String> BY_NAME =
      Set.of("properties", "patternProperties", "$defs", "definitions");
  private static final Set<String> NESTING =
      Set.of("allOf", "anyOf", "oneOf", "items", "prefixItems", "additionalProperties");

  private ToolSchemas() {}

  /** The top must be a plain object, so its alternatives' properties are offered side by side. */
  static Fields forModels(Fields schema) {
    Fields top = schema.withDefaults(referredTo(schema, schema));
    List<Fields> branches = new ArrayList<>(List.of(top));
    Set<Json> required = new LinkedHashSet<>(top.elements("required"));
    for (String keyword : ALTERNATIVES) {
      for (Json each : top.elements(keyword)) {
        Fields branch = each.fields().withDefaults(referredTo(each.fields(), schema));
        branches.add(branch);
        if (keyword.equals("allOf")) {
          required.addAll(branch.elements("required"));
        }
      }
    }
    Fields plain =
        top.without(REFUSED_AT_TOP)
            .with("type", "object")
            .with("properties", propertiesOf(branches));
    return withItems(
            required.isEmpty()
                ? plain.without("required")
                : plain.with("required", Json.array(required)),
            DEEPEST)
        .fields();
  }

  /**
   * A property that the branches define differently, as one that tells them apart, keeps each form.
   */
  private static Fields propertiesOf(List<Fields> branches) {
    Map<String, Map<String, Json>> forms = new LinkedHashMap<>();
    for (Fields branch : branches) {
      branch
          .fields("properties")
          .forEach(
              (name, form) ->
                  forms
                      .computeIfAbsent(name, none -> new LinkedHashMap<>())
                      .put(form.toString(), form));
    }
    Map<String, Json> properties = new LinkedHashMap<>();
    forms.forEach(
        (name, each) ->
            properties.put(
                name,
                each.size() == 1
                    ? each.values().iterator().next()
                    : Fields.of("anyOf", Json.array(each.values()))));
    return Fields.of(properties);
  }

  private static Fields referredTo(Fields schema, Fields root) {
    String[] path = Objects.toString(schema.text("$ref"), "").split("/", -1);
    return path.length == 3 && path[0].equals("#")
        ? root.fields(path[1]).fields(path[2])
        : Fields.EMPTY;
  }

  /** OpenAI refuses an array whose items are not described. */
  private static Json withItems(Json schema, int levels) {
    if (levels == 0 || !(schema.isObject() || schema.isArray())) {
      return schema;
    }
    if (schema.isArray()) {
      return Json.array(
          schema.elements().stream().map(each -> withItems(each, levels - 1)).toList());
    }
    Map<String, Json> mended = new LinkedHashMap<>();
    schema
        .fields()
        .forEach(
            (keyword, value) -> {
              if (BY_NAME.contains(keyword)) {
                Map<String, Json> named = new LinkedHashMap<>();
                value
                    .fields()
                    .forEach((name, each) -> named.put(name, withItems(each, levels - 1)));
                mended.put(keyword, Fields.of(named));
              } else {
                mended.put(
                    keyword, NESTING.contains(keyword) ? withItems(value, levels - 1) : value);
              }
            });
    if ("array".equals(schema.fields().text("type"))
        || schema.fields().elements("type").contains(Json.of("array"))) {
      mended.putIfAbsent("items", Fields.EMPTY);
    }
    return Fields.of(mended);
  }
}
