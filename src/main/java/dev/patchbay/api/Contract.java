package dev.patchbay.api;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.patchbay.io.Resources;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.tool.InputSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The OpenAPI document. */
record Contract(Fields document) {
  static Contract load() throws IOException {
    String yaml = Resources.text(Contract.class, "openapi.yaml");
    return new Contract(Json.parse(new YAMLMapper().readTree(yaml).toString()).fields());
  }

  List<Operation> operations() {
    List<Operation> all = new ArrayList<>();
    document
        .fields("paths")
        .forEach(
            (path, methods) ->
                methods
                    .fields()
                    .forEach(
                        (method, definition) ->
                            all.add(new Operation(this, method, path, definition.fields()))));
    return all;
  }

  /** What the object refers to, or else the object itself. */
  Fields resolve(Fields object) {
    String reference = object.text("$ref");
    if (reference == null) {
      return object;
    }
    Fields found = document;
    for (String name : reference.substring("#/".length()).split("/", -1)) {
      found = found.fields(name);
    }
    return found;
  }

  InputSchema checker(Fields schema) {
    return new InputSchema(
        schema.with(
            "components", Fields.of("schemas", document.fields("components").fields("schemas"))));
  }
}
