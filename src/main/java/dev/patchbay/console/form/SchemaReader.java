package dev.patchbay.console.form;

import dev.patchbay.console.form.Field.Kind;
import dev.patchbay.console.form.Field.Option;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks a control for each part of a schema. Any schema will do: the last resort is JSON. */
final class SchemaReader {
  private static final int DEEPEST = 5;
  private static final int MOST_WRAPPERS = 8;

  /** A few references can stand for more fields than any page could hold. */
  private static final int MOST_FIELDS = 500;

  private static final int MOST_OPTIONS = 1000;
  private static final int LONGEST_DESCRIPTION = 2000;

  private static final List<Option> BOOLEANS =
      List.of(new Option(Literal.TRUE, "true"), new Option(Literal.FALSE, "false"));

  private final Fields root;
  private int made;

  SchemaReader(Fields root) {
    this.root = root;
  }

  List<Field> fields() {
    return members(unwrapped(root), 1);
  }

  private List<Field> members(Fields object, int depth) {
    Set<String> required =
        object.elements("required").stream().map(Json::plain).collect(Collectors.toSet());
    Map<String, Json> properties = new LinkedHashMap<>();
    object.fields("properties").forEach(properties::put);
    List<Field> members = new ArrayList<>();
    properties.forEach(
        (key, schema) ->
            members.add(field(key, key, schema.fields(), required.contains(key), depth)));
    return members;
  }

  private Field field(String key, String name, Fields given, boolean required, int depth) {
    Fields schema = ++made <= MOST_FIELDS ? unwrapped(given) : Fields.EMPTY;
    Kind kind = kindOf(schema, required, depth < DEEPEST);
    String label = Objects.requireNonNullElse(schema.text("title"), name);
    Json preset = schema.get("default");
    return new Field(
        key,
        label,
        Texts.shorten(Objects.toString(schema.text("description"), ""), LONGEST_DESCRIPTION),
        required,
        Literal.NULL.equals(preset) ? null : preset,
        kind,
        Bounds.of(kind, schema),
        options(kind == Kind.CHOICES ? unwrapped(schema.fields("items")) : schema),
        switch (kind) {
          case GROUP -> members(schema, depth + 1);
          case LIST -> List.of(field("", label, schema.fields("items"), true, depth + 1));
          case OPTIONAL -> List.of(field("", label, schema.without("description"), true, depth));
          default -> List.of();
        });
  }

  private Kind kindOf(Fields schema, boolean required, boolean mayNest) {
    if (!options(schema).isEmpty()) {
      return Kind.CHOICE;
    }
    return switch (typeOf(schema)) {
      case "string" -> Kind.TEXT;
      case "integer" -> Kind.INTEGER;
      case "number" -> Kind.NUMBER;
      case "object" ->
          !mayNest || schema.fields("properties").isEmpty()
              ? Kind.JSON
              : required ? Kind.GROUP : Kind.OPTIONAL;
      case "array" -> mayNest ? kindOfArray(schema) : Kind.JSON;
      default -> Kind.JSON;
    };
  }

  private Kind kindOfArray(Fields schema) {
    Fields item = unwrapped(schema.fields("items"));
    if (item.isEmpty() || schema.has("prefixItems")) {
      return Kind.JSON;
    }
    return options(item).isEmpty() || typeOf(item).equals("boolean") ? Kind.LIST : Kind.CHOICES;
  }

  /** Empty unless there is one type, apart from null. */
  private static String typeOf(Fields schema) {
    List<String> types =
        schema.elements("type").stream().map(Json::plain).filter(t -> !t.equals("null")).toList();
    return Objects.requireNonNullElse(
        schema.text("type"),
        types.size() == 1 ? types.get(0) : schema.has("properties") ? "object" : "");
  }

  private static List<Option> options(Fields schema) {
    List<Json> values = schema.has("const") ? List.of(constant(schema)) : schema.elements("enum");
    List<Fields> branches = branches(schema);
    if (values.size() + branches.size() > MOST_OPTIONS) {
      return List.of();
    }
    if (!values.isEmpty()) {
      List<Json> names = schema.elements("enumNames");
      return IntStream.range(0, values.size())
          .mapToObj(
              i -> new Option(values.get(i), (i < names.size() ? names : values).get(i).plain()))
          .toList();
    }
    if (!branches.isEmpty() && branches.stream().allMatch(branch -> branch.has("const"))) {
      return branches.stream().map(SchemaReader::titled).toList();
    }
    return typeOf(schema).equals("boolean") ? BOOLEANS : List.of();
  }

  private static Option titled(Fields branch) {
    Json value = constant(branch);
    return new Option(value, Objects.requireNonNullElse(branch.text("title"), value.plain()));
  }

  private static Json constant(Fields schema) {
    return Objects.requireNonNull(schema.get("const"));
  }

  /** The alternatives, but for the one that says only that the value may be null. */
  private static List<Fields> branches(Fields schema) {
    return schema.elements(schema.has("oneOf") ? "oneOf" : "anyOf").stream()
        .map(Json::fields)
        .filter(branch -> !"null".equals(branch.text("type")))
        .toList();
  }

  /** Looks through references, and through unions of one. What the outer schema says wins. */
  private Fields unwrapped(Fields given) {
    Fields schema = given;
    for (int i = 0; i < MOST_WRAPPERS; i++) {
      Fields inner = wrappedBy(schema);
      if (inner == null) {
        break;
      }
      schema = schema.without(List.of("$ref", "allOf", "anyOf", "oneOf")).withDefaults(inner);
    }
    return schema;
  }

  private @Nullable Fields wrappedBy(Fields schema) {
    String reference = schema.text("$ref");
    if (reference != null) {
      return reference.startsWith("#") ? at(reference) : Fields.EMPTY;
    }
    List<Fields> inner =
        schema.has("allOf")
            ? schema.elements("allOf").stream().map(Json::fields).toList()
            : branches(schema);
    return inner.size() == 1 && !inner.get(0).has("const") ? inner.get(0) : null;
  }

  private Fields at(String reference) {
    Fields found = root;
    for (String step : reference.split("/", -1)) {
      found = step.equals("#") ? found : found.fields(step.replace("~1", "/").replace("~0", "~"));
    }
    return found;
  }
}
