package dev.patchbay.console.form;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.util.Map;

/**
 * What a person entered.
 *
 * @param value all of it that could be read
 * @param problems a sentence for each control that must be corrected, by the control's name
 */
public record Filled(Fields value, Map<String, String> problems) {
  /** The whole object, typed as JSON into the control of this name. */
  public static Filled asJson(String control, String typed) {
    try {
      Json value = Json.parse(typed.isBlank() ? "{}" : typed);
      return value.isObject()
          ? new Filled(value.fields(), Map.of())
          : failed(control, "Write one JSON object, such as {\"path\": \".\"}.");
    } catch (RpcException e) {
      return failed(control, String.valueOf(e.getMessage()));
    }
  }

  private static Filled failed(String control, String problem) {
    return new Filled(Fields.EMPTY, Map.of(control, problem));
  }
}
