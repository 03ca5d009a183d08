package dev.patchbay.console.form;

import dev.patchbay.protocol.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value that a form asks for. Its control is named by the value's JSON Pointer.
 *
 * @param key its name in the object that holds it; empty for a row
 * @param preset the schema's default
 * @param parts the members of a group, or the one field that a row has
 */
public record Field(
    String key,
    String label,
    String description,
    boolean required,
    @Nullable Json preset,
    Kind kind,
    Bounds bounds,
    List<Option> options,
    List<Field> parts) {

  /** How the value is entered. */
  public enum Kind {
    TEXT,
    INTEGER,
    NUMBER,
    /** One of the options. A boolean is one too, so that it can be left out. */
    CHOICE,
    /** Any of the options, as an array. */
    CHOICES,
    GROUP,
    /** An array, with a row for each element. */
    LIST,
    /** A group that may be left out, and so has one row or none. */
    OPTIONAL,
    /** What no other control fits. */
    JSON
  }

  /** A control sends the value, as JSON. */
  public record Option(Json value, String label) {}

  public String pathUnder(String parent) {
    return parent + "/" + key.replace("~", "~0").replace("/", "~1");
  }

  public boolean hasOneControl() {
    return parts.isEmpty() && kind != Kind.CHOICES;
  }

  public Field row() {
    return parts.get(0);
  }

  /** The values of the rows that show this value. */
  public List<Json> rowsOf(@Nullable Json value) {
    if (value == null) {
      return List.of();
    }
    return kind == Kind.LIST ? value.elements() : value.isObject() ? List.of(value) : List.of();
  }

  /** What this member of a group starts with. */
  public @Nullable Json within(@Nullable Json group) {
    Json own = group == null ? null : group.fields().get(key);
    return own != null ? own : preset;
  }

  public boolean selects(Option option, @Nullable Json value) {
    return value != null
        && (kind == Kind.CHOICES ? value.elements() : List.of(value))
            .stream().anyMatch(option.value::meansTheSameAs);
  }

  /** What its box shows for the value. */
  public String typed(@Nullable Json value) {
    return value == null ? "" : kind == Kind.JSON ? value.toString() : value.plain();
  }

  /** What to enter, such as "whole number, 1 to 10". */
  public String hint() {
    String what =
        switch (kind) {
          case INTEGER -> "whole number";
          case NUMBER -> "number";
          case JSON -> "JSON";
          default -> "";
        };
    String range = bounds.toString();
    return what.isEmpty() || range.isEmpty() ? what + range : what + ", " + range;
  }
}
