package dev.patchbay.tool;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks arguments against their schema. The validator loads with the first call. */
public final class InputSchema {
  private static final int SHOWN_PROBLEMS = 5;

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry -> registry.schemaLoader(loader -> loader.fetchRemoteResources(false)));

  /** The limit on a message's size is the only one on a text's length. */
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
          new JsonFactoryBuilder()
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
              .build());

  private final Fields definition;
  private final Schema schema;

  public InputSchema(Fields definition) {
    this.definition = definition;
    this.schema = REGISTRY.getSchema(tree(definition));
  }

  /** What is wrong, in one line; empty if nothing is. */
  public String problemsWith(Json arguments) {
    return schema.validate(tree(arguments)).stream()
        .limit(SHOWN_PROBLEMS)
        .map(problem -> problem.toString().replaceFirst("^/|^: ", ""))
        .collect(Collectors.joining("; "));
  }

  public Fields withDefaults(Fields arguments) {
    Map<String, Json> defaults = new LinkedHashMap<>();
    definition
        .fields("properties")
        .forEach(
            (name, property) ->
                defaults.compute(name, (key, none) -> property.fields().get("default")));
    return arguments.withDefaults(Fields.of(defaults));
  }

  private static JsonNode tree(Json value) {
    try {
      return MAPPER.readTree(value.toBytes());
    } catch (IOException e) {
      throw RpcException.invalidParams(
          "The arguments are nested too deeply, or have too long a number or name.");
    }
  }
}
