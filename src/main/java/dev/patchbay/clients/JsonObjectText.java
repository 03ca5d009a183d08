package dev.patchbay.clients;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A JSON object as it is written. An edit leaves every other character as it was.
 *
 * @param head up to and with the opening brace
 * @param tail from the end of the last member on
 * @param margin the line break and indentation before its closing brace
 * @param indent one level of the file's indentation
 */
record JsonObjectText(
    String head, List<Member> members, String tail, String margin, String indent) {
  private static final JsonFactory STRICT = new JsonFactory();

  /** The lead is all from the previous comma to the value. */
  record Member(String name, String lead, String value) {}

  /** Fails unless the file is one object in plain JSON. */
  static JsonObjectText parse(String file) {
    Matcher firstKey = Pattern.compile("\\{\\s*\\n([ \\t]+)\"").matcher(file);
    String indent = firstKey.find() ? firstKey.group(1) : "  ";
    return parse(file, file.contains("\r\n") ? "\r\n" : "\n", indent);
  }

  private static JsonObjectText parse(String text, String margin, String indent) {
    // A blank in place of the byte order mark keeps the offsets.
    try (JsonParser parser = STRICT.createParser(text.replaceFirst("^\uFEFF", " ").toCharArray())) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new ConfigException("it does not keep its servers in a JSON object");
      }
      int end = (int) parser.currentLocation().getCharOffset();
      String head = text.substring(0, end);
      List<Member> members = new ArrayList<>();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String name = parser.currentName();
        int start = members.isEmpty() ? end : text.indexOf(',', end) + 1;
        JsonToken type = parser.nextToken();
        int valueStart = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        end =
            type.isStructStart() || type == JsonToken.VALUE_STRING
                ? (int) parser.currentLocation().getCharOffset()
                : valueStart + parser.getTextLength();
        members.add(
            new Member(name, text.substring(start, valueStart), text.substring(valueStart, end)));
      }
      // A comment may follow the object too.
      parser.nextToken();
      return new JsonObjectText(head, members, text.substring(end), margin, indent);
    } catch (IOException e) {
      throw new ConfigException("it has comments or trailing commas, which only you should edit");
    }
  }

  /** The member's value, or an empty object in its place. */
  JsonObjectText object(String name) {
    return members.stream()
        .filter(member -> member.name.equals(name) && !member.value.equals("null"))
        .findFirst()
        .map(member -> parse(member.value, margin + indent, indent))
        .orElseGet(this::newChild);
  }

  /** An empty object, indented to be a member of this one. */
  JsonObjectText newChild() {
    return new JsonObjectText("{", List.of(), "}", margin + indent, indent);
  }

  /** Replaces the member's value where it stands, or adds the member at the end. */
  JsonObjectText with(String name, String json) {
    List<Member> changed = new ArrayList<>(members);
    changed.replaceAll(old -> old.name.equals(name) ? new Member(name, old.lead, json) : old);
    if (members.stream().noneMatch(member -> member.name.equals(name))) {
      changed.add(new Member(name, margin + indent + Json.of(name) + ": ", json));
    }
    String end = members.isEmpty() ? margin + tail.stripLeading() : tail;
    return new JsonObjectText(head, changed, end, margin, indent);
  }

  JsonObjectText without(Set<String> names) {
    List<Member> kept = members.stream().filter(member -> !names.contains(member.name)).toList();
    return new JsonObjectText(head, kept, tail, margin, indent);
  }

  String text() {
    return members.stream()
        .map(member -> member.lead + member.value)
        .collect(Collectors.joining(",", head, tail));
  }
}
