package dev.patchbay.console.form;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The range of a number, or of the length of a text or a list. Null stands for an open end. */
public record Bounds(@Nullable BigDecimal least, @Nullable BigDecimal most, String unit) {
  /** Schema generators give these to every integer, and they tell a person nothing. */
  private static final BigDecimal UNREMARKABLE = BigDecimal.valueOf((1L << 53) - 1);

  static Bounds of(Field.Kind kind, Fields schema) {
    return switch (kind) {
      case TEXT -> of(schema, "minLength", "maxLength", " characters");
      case INTEGER, NUMBER -> of(schema, "minimum", "maximum", "");
      case LIST, CHOICES -> of(schema, "minItems", "maxItems", " items");
      default -> new Bounds(null, null, "");
    };
  }

  private static Bounds of(Fields schema, String least, String most, String unit) {
    return new Bounds(limit(schema.get(least)), limit(schema.get(most)), unit);
  }

  private static @Nullable BigDecimal limit(@Nullable Json value) {
    BigDecimal limit = value == null ? null : decimal(value.toString());
    return limit == null || limit.abs().compareTo(UNREMARKABLE) == 0 ? null : limit;
  }

  static @Nullable BigDecimal decimal(String text) {
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  boolean admits(BigDecimal size) {
    return (least == null || size.compareTo(least) >= 0)
        && (most == null || size.compareTo(most) <= 0);
  }

  @Override
  public String toString() {
    if (least == null) {
      return most == null ? "" : "at most " + most + unit;
    }
    return (most == null ? "at least " + least : least + " to " + most) + unit;
  }
}
