package dev.patchbay.protocol;

import io.netty.handler.codec.http.HttpHeaderValidationUtil;
import io.vertx.core.MultiMap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of one tool that its schema asks to have mirrored in {@code Mcp-Param-*}. */
public final class ParamHeaders {
  public static final ParamHeaders NONE = new ParamHeaders();

  private static final String ANNOTATION = "x-mcp-header";
  private static final int MAX_NUMBER_LENGTH = 32;
  private static final int MAX_DEPTH = 32;
  private static final Set<String> PRIMITIVES = Set.of("string", "integer", "boolean", "null");
  private static final Set<String> DATA_KEYWORDS = Set.of("const", "default", "enum", "examples");
  private static final Set<String> SCHEMA_MAPS =
      Set.of("properties", "patternProperties", "dependentSchemas", "$defs", "definitions");

  private record Mirror(String header, List<String> path) {}

  private final List<Mirror> mirrors = new ArrayList<>();

  private ParamHeaders() {}

  /**
   * Reads a tool's annotations.
   *
   * @throws IllegalArgumentException if they break the specification's rules
   */
  public static ParamHeaders of(Fields tool) {
    Json schema = tool.get("inputSchema");
    if (schema == null || !schema.toString().contains(ANNOTATION)) {
      return NONE;
    }
    ParamHeaders headers = new ParamHeaders();
    headers.collect(schema, List.of(), MAX_DEPTH);
    return headers;
  }

  /** The path is null once anything but {@code properties} has led here. */
  private void collect(Json schema, @Nullable List<String> path, int depth) {
    if (depth == 0) {
      return;
    }
    schema.elements().forEach(element -> collect(element, null, depth - 1));
    Fields keywords = schema.fields();
    keywords.forEach(
        (keyword, value) -> {
          if (keyword.equals(ANNOTATION)) {
            add(value.text(), keywords, path);
          } else if (SCHEMA_MAPS.contains(keyword)) {
            List<String> parent = keyword.equals("properties") ? path : null;
            value
                .fields()
                .forEach((name, child) -> collect(child, append(parent, name), depth - 1));
          } else if (!DATA_KEYWORDS.contains(keyword)) {
            collect(value, null, depth - 1);
          }
        });
  }

  private static @Nullable List<String> append(@Nullable List<String> path, String name) {
    return path == null ? null : Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  private void add(@Nullable String name, Fields property, @Nullable List<String> path) {
    if (name == null || name.isEmpty() || HttpHeaderValidationUtil.validateToken(name) >= 0) {
      throw invalid(name, "is not a valid header name");
    }
    if (path == null || path.isEmpty()) {
      throw invalid(name, "is not on a property that only \"properties\" lead to");
    }
    Json type = Objects.requireNonNullElse(property.get("type"), Literal.NULL);
    for (Json option : type.isArray() ? type.elements() : List.of(type)) {
      if (!PRIMITIVES.contains(Objects.toString(option.text(), ""))
          || type.equals(Json.of("null"))) {
        throw invalid(name, "is on a property that is not a string, integer or boolean");
      }
    }
    String header = "Mcp-Param-" + name;
    if (mirrors.stream().anyMatch(mirror -> mirror.header.equalsIgnoreCase(header))) {
      throw invalid(name, "is used twice");
    }
    mirrors.add(new Mirror(header, path));
  }

  private static IllegalArgumentException invalid(@Nullable String name, String problem) {
    return new IllegalArgumentException(ANNOTATION + " '" + name + "' " + problem);
  }

  public void write(Message request, MultiMap headers) {
    for (Mirror mirror : mirrors) {
      Json value = argument(request, mirror);
      if (value != null) {
        headers.set(mirror.header, McpHeaders.encode(asText(value)));
      }
    }
  }

  public void verify(Message request, MultiMap headers) {
    for (Mirror mirror : mirrors) {
      Json value = argument(request, mirror);
      String expected = value == null ? null : asText(value);
      String actual = McpHeaders.read(headers, mirror.header);
      boolean numeric = actual != null && value != null && value.isNumber();
      if (!Objects.equals(expected, actual != null && numeric ? plain(actual) : actual)) {
        throw McpHeaders.mismatch(mirror.header, actual, expected);
      }
    }
  }

  private static @Nullable Json argument(Message request, Mirror mirror) {
    Json value = request.params().fields("arguments");
    for (String name : mirror.path) {
      Fields parent = value.fields();
      Message.refuseRepeats(parent, List.of(name));
      value = Objects.requireNonNullElse(parent.get(name), Literal.NULL);
    }
    return value.equals(Literal.NULL) || value.isObject() || value.isArray() ? null : value;
  }

  private static String asText(Json value) {
    String text = value.text();
    return text != null ? text : plain(value.toString());
  }

  /** Spells 42.0 and 4.2e1 as 42, and leaves anything else as it is. */
  private static String plain(String number) {
    if (number.length() > MAX_NUMBER_LENGTH) {
      return number;
    }
    try {
      return Long.toString(new BigDecimal(number).longValueExact());
    } catch (NumberFormatException | ArithmeticException e) {
      return number;
    }
  }
}
