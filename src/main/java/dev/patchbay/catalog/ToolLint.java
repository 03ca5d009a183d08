package dev.patchbay.catalog;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.ParamHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds what clients and model APIs reject in a tool, often together with all the other tools. */
public final class ToolLint {
  /** Cursor's limit for a tool's name together with the gateway's own. */
  private static final int LONGEST_SAFE_NAME = 60;

  private static final List<String> COMBINATORS = List.of("anyOf", "oneOf", "allOf");

  private final List<String> problems = new ArrayList<>();

  private ToolLint() {}

  /** One line for each problem of a tool that is not hidden. */
  public static List<String> check(ServerConfig server, List<Json> tools, int maxNameLength) {
    Offer offer = new Offer(server, Map.of(), false);
    List<String> warnings = new ArrayList<>();
    for (Json element : tools) {
      Fields tool = element.fields();
      String name = Objects.requireNonNullElse(tool.text("name"), "");
      if (offer.hides(ListKind.TOOLS, new Item(name, tool, ParamHeaders.NONE))) {
        continue;
      }
      String label = "tool '" + name + "': ";
      String plain = Names.plain(server.prefix(), name);
      if (plain.length() > maxNameLength) {
        warnings.add(
            label
                + "its name is too long for clients, and is shortened. A shorter \"prefix\" may avoid that.");
      } else if (plain.length() > LONGEST_SAFE_NAME) {
        warnings.add(label + "some clients reject a name this long. Lower \"maxNameLength\".");
      } else if (!Names.clean(name).equals(name)) {
        warnings.add(
            label + "clients reject characters in its name, so it is shown as '" + plain + "'.");
      }
      for (String problem : new ToolLint().schemaProblems(tool)) {
        warnings.add(label + problem + ". Have it fixed, or add it to \"hide\".");
      }
    }
    return warnings;
  }

  private List<String> schemaProblems(Fields tool) {
    Fields schema = tool.fields("inputSchema");
    if (!"object".equals(schema.text("type"))) {
      problems.add("clients reject an inputSchema whose \"type\" is not \"object\"");
    }
    COMBINATORS.stream()
        .filter(schema::has)
        .forEach(
            word ->
                problems.add("model APIs reject \"" + word + "\" at the top of an inputSchema"));
    schema
        .fields("properties")
        .forEach(
            (name, property) -> {
              if (!name.matches("[a-zA-Z0-9_.-]{1,64}")) {
                problems.add("model APIs reject the property name '" + name + "'");
              }
            });
    checkArrays(schema, "inputSchema");
    try {
      ParamHeaders.of(tool);
    } catch (IllegalArgumentException e) {
      problems.add("HTTP clients drop it, as its " + e.getMessage());
    }
    return problems;
  }

  private void checkArrays(Fields schema, String path) {
    if ("array".equals(schema.text("type")) && !schema.has("items") && !schema.has("prefixItems")) {
      problems.add("some clients reject the array '" + path + "', which has no \"items\"");
    }
    for (String map : List.of("properties", "$defs", "definitions")) {
      schema.fields(map).forEach((name, child) -> checkArrays(child.fields(), name));
    }
    for (String combinator : COMBINATORS) {
      schema.elements(combinator).forEach(option -> checkArrays(option.fields(), path));
    }
    if (schema.has("items")) {
      checkArrays(schema.fields("items"), path + "[]");
    }
  }
}
