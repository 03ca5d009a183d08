package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A value in a config file that knows where it stands.
 *
 * @param place the file and line
 * @param text a scalar as it was written
 */
record Node(
    String place, JsonToken type, String text, List<Node> elements, Map<String, Node> members) {

  static Node read(Path file) {
    return Syntax.of(file).parse(file.toString(), TextFile.bytes(file));
  }

  static Node emptyObject(String place) {
    return object(place, Map.of());
  }

  static Node object(String place, Map<String, Node> members) {
    return new Node(place, JsonToken.START_OBJECT, "", List.of(), members);
  }

  /** A new value that stands where this one does. */
  Node asScalar(JsonToken kind, String value) {
    return new Node(place, kind, value, List.of(), Map.of());
  }

  Node asText(String value) {
    return asScalar(JsonToken.VALUE_STRING, value);
  }

  Node asList(List<Node> values) {
    return new Node(place, JsonToken.START_ARRAY, "", values, Map.of());
  }

  Node asTexts(List<String> values) {
    return asList(values.stream().map(this::asText).toList());
  }

  boolean isObject() {
    return type == JsonToken.START_OBJECT;
  }

  boolean isList() {
    return type == JsonToken.START_ARRAY;
  }

  boolean isAbsent() {
    return type == JsonToken.VALUE_NULL;
  }

  boolean isEmpty() {
    return text.isEmpty() && elements.isEmpty() && members.isEmpty();
  }

  boolean isTrue() {
    return type == JsonToken.VALUE_TRUE;
  }

  /** A decimal number, in quotes or not. Zero for all else, such as YAML's 0x10 and .inf. */
  double number() {
    return text.matches("[-+]?\\d*\\.?\\d+([eE][-+]?\\d+)?") ? Double.parseDouble(text) : 0;
  }

  boolean mentions(String part) {
    return text.contains(part)
        || Stream.concat(elements.stream(), members.values().stream())
            .anyMatch(inner -> inner.mentions(part));
  }

  boolean lists(String value) {
    return elements.stream().anyMatch(element -> element.text.equals(value));
  }

  /** The member, or a null that stands here. */
  Node at(String key) {
    Node member = members.get(key);
    return member == null ? asScalar(JsonToken.VALUE_NULL, "") : member;
  }

  Node with(String key, Node value) {
    Map<String, Node> changed = new LinkedHashMap<>(members);
    changed.put(key, value);
    return new Node(place, type, text, elements, changed);
  }

  Node without(String... keys) {
    Map<String, Node> changed = new LinkedHashMap<>(members);
    Stream.of(keys).forEach(changed::remove);
    return new Node(place, type, text, elements, changed);
  }

  /** Adds to the list or object under the key. Where both have a value, the one here stays. */
  Node plus(String key, Node more) {
    Node present = at(key);
    if (present.isAbsent()) {
      return more.isAbsent() ? this : with(key, more);
    }
    if (present.isList() && more.isList()) {
      List<Node> both = Stream.concat(present.elements.stream(), more.elements.stream()).toList();
      return with(key, present.asList(both));
    }
    Map<String, Node> both = new LinkedHashMap<>(present.members);
    more.members.forEach(both::putIfAbsent);
    return present.isObject() ? with(key, object(present.place, both)) : this;
  }

  /** Changes each text, at any depth. */
  Node mapTexts(UnaryOperator<String> change) {
    Map<String, Node> changed = new LinkedHashMap<>(members);
    changed.replaceAll((key, member) -> member.mapTexts(change));
    return new Node(
        place,
        type,
        type == JsonToken.VALUE_STRING ? change.apply(text) : text,
        elements.stream().map(element -> element.mapTexts(change)).toList(),
        changed);
  }

  /** A number that JSON cannot spell, such as YAML's 0x10, becomes text. */
  String toJson() {
    if (isObject()) {
      return members.entrySet().stream()
          .map(member -> quote(member.getKey()) + ":" + member.getValue().toJson())
          .collect(Collectors.joining(",", "{", "}"));
    }
    if (isList()) {
      return elements.stream().map(Node::toJson).collect(Collectors.joining(",", "[", "]"));
    }
    if (isAbsent() || type.isBoolean()) {
      return type.asString();
    }
    boolean isNumber =
        type.isNumeric() && text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
    return isNumber ? text : quote(text);
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  ConfigException error(String problemAndFix) {
    return new ConfigException(place + ": " + problemAndFix);
  }
}
