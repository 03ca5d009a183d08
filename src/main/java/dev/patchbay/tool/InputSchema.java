package dev.patchbay.tool;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.patchbay.protocol.Json;
import java.util.stream.Collectors;

/** Checks arguments against their tool's schema. The validator loads with the first call. */
final class InputSchema {
  private static final int SHOWN_PROBLEMS = 5;

  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry -> registry.schemaLoader(loader -> loader.fetchRemoteResources(false)));

  private final Schema schema;

  InputSchema(Tool tool) {
    this.schema =
        REGISTRY.getSchema(tool.definition().fields("inputSchema").toString(), InputFormat.JSON);
  }

  /** What is wrong, in one line; empty if nothing is. */
  String problemsWith(Json arguments) {
    return schema.validate(arguments.toString(), InputFormat.JSON).stream()
        .limit(SHOWN_PROBLEMS)
        .map(problem -> problem.toString().replaceFirst("^/|^: ", ""))
        .collect(Collectors.joining("; "));
  }
}
