package dev.patchbay.console.form;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The fields that make up one JSON object. */
public record Form(List<Field> fields) {
  public static Form ofSchema(Fields schema) {
    return new Form(new SchemaReader(schema).fields());
  }

  /** Of a prompt's {@code arguments}, which are all text. */
  public static Form ofArguments(List<Json> arguments) {
    Map<String, Fields> properties = new LinkedHashMap<>();
    for (Json argument : arguments) {
      String name = argument.fields().text("name");
      if (name != null) {
        properties.put(name, argument.fields().with("type", "string"));
      }
    }
    List<String> required =
        properties.entrySet().stream()
            .filter(property -> property.getValue().isTrue("required"))
            .map(Map.Entry::getKey)
            .toList();
    return ofSchema(
        Fields.of("properties", Fields.of(properties))
            .with("required", Json.arrayOfText(required)));
  }

  /** Reads what the controls sent: all the values of each name, in order. */
  public Filled read(Function<String, List<String>> sent) {
    return new FormReader(sent).read(fields);
  }
}
