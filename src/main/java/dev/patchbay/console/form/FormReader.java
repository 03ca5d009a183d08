package dev.patchbay.console.form;

import dev.patchbay.console.form.Field.Kind;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what a form's controls sent into JSON. What is left empty is left out. */
final class FormReader {
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final int LONGEST_NUMBER = 500;

  private final Function<String, List<String>> sent;
  private final Map<String, String> problems = new LinkedHashMap<>();

  FormReader(Function<String, List<String>> sent) {
    this.sent = sent;
  }

  Filled read(List<Field> fields) {
    return new Filled(group(fields, ""), problems);
  }

  private Fields group(List<Field> members, String path) {
    Map<String, Json> values = new LinkedHashMap<>();
    for (Field member : members) {
      Json value = value(member, member.pathUnder(path));
      if (value != null) {
        values.put(member.key(), value);
      }
    }
    return Fields.of(values);
  }

  private @Nullable Json value(Field field, String path) {
    List<String> given = sent.apply(path);
    return switch (field.kind()) {
      case GROUP -> group(field.parts(), path);
      case OPTIONAL -> given.isEmpty() ? null : value(field.row(), path + "/" + given.get(0));
      case LIST -> array(field, path, given, row -> value(field.row(), path + "/" + row));
      case CHOICES -> array(field, path, given, text -> choice(field, path, text));
      default -> single(field, path, given.isEmpty() ? "" : given.get(0));
    };
  }

  /** A list's own control sends the name of each of its rows. */
  private @Nullable Json array(
      Field field, String path, List<String> given, Function<String, @Nullable Json> element) {
    if (given.isEmpty() && !field.required()) {
      return null;
    }
    List<Json> elements = given.stream().distinct().map(element).filter(Objects::nonNull).toList();
    return bounded(field, path, BigDecimal.valueOf(elements.size()), Json.array(elements));
  }

  private @Nullable Json single(Field field, String path, String typed) {
    String text = field.kind() == Kind.TEXT ? typed : typed.strip();
    if (text.isEmpty()) {
      return field.required() ? refuse(path, "This is required.") : null;
    }
    return switch (field.kind()) {
      case TEXT ->
          bounded(field, path, BigDecimal.valueOf(text.codePoints().count()), Json.of(text));
      case INTEGER, NUMBER -> number(field, path, text);
      case CHOICE -> choice(field, path, text);
      default -> json(path, text);
    };
  }

  /** A number goes out as it was typed, unless JSON spells it otherwise, as it does {@code .5}. */
  private @Nullable Json number(Field field, String path, String text) {
    BigDecimal number = text.length() > LONGEST_NUMBER ? null : Bounds.decimal(text);
    if (number == null) {
      return refuse(path, "Write a number, such as 42 or 0.5.");
    }
    if (field.kind() == Kind.INTEGER
        && number.scale() > 0
        && number.stripTrailingZeros().scale() > 0) {
      return refuse(path, "Write a whole number.");
    }
    String spelled = JSON_NUMBER.matcher(text).matches() ? text : number.toString();
    return bounded(field, path, number, Json.parse(spelled));
  }

  private @Nullable Json choice(Field field, String path, String text) {
    return field.options().stream()
        .map(Field.Option::value)
        .filter(value -> value.toString().equals(text))
        .findFirst()
        .orElseGet(
            () -> refuse(path, "This is no longer one of the choices. Load the page again."));
  }

  private @Nullable Json json(String path, String text) {
    try {
      return Json.parse(text);
    } catch (RpcException e) {
      return refuse(path, e.getMessage() + " Text needs double quotes.");
    }
  }

  private Json bounded(Field field, String path, BigDecimal size, Json value) {
    if (!field.bounds().admits(size)) {
      problems.put(path, "Give " + field.bounds() + ".");
    }
    return value;
  }

  private @Nullable Json refuse(String path, String problem) {
    problems.put(path, problem);
    return null;
  }
}
