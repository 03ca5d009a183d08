package dev.patchbay.playground;

import dev.patchbay.catalog.Shown;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A tool as models are told of it. */
record OfferedTool(Shown shown) {
  private static final int LONGEST_DESCRIPTION = 4000;

  /** Gemini refuses a name that starts with a digit or a hyphen, as a server's may. */
  static String aliasOf(String name) {
    return name.matches("(?s)[A-Za-z_].*") ? name : "_" + name;
  }

  String name() {
    return shown.name();
  }

  String alias() {
    return aliasOf(name());
  }

  String description() {
    return Texts.shorten(
        Objects.toString(shown.definition().text("description"), name()), LONGEST_DESCRIPTION);
  }

  Fields schema() {
    return ToolSchemas.forModels(shown.definition().fields("inputSchema"));
  }

  boolean isReadOnly() {
    return shown.definition().fields("annotations").isTrue("readOnlyHint");
  }

  /** An MCP App may keep a tool for its own page. */
  boolean isForModels() {
    Fields ui = shown.definition().fields("_meta").fields("ui");
    return !ui.has("visibility") || ui.elements("visibility").contains(Json.of("model"));
  }

  /** A provider refuses the whole request over one tool that breaks these rules. */
  boolean suits(ProviderKind kind) {
    List<String> parameters = new ArrayList<>();
    if (kind == ProviderKind.ANTHROPIC) {
      schema().fields("properties").forEach((name, schema) -> parameters.add(name));
    }
    return alias().matches("[\\w-]{1,64}")
        && parameters.stream().allMatch(name -> name.matches("[\\w.-]{1,64}"));
  }
}
