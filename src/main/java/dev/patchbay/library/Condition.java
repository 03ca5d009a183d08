package dev.patchbay.library;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** A part of a WHERE clause about the document {@code d}, with the values of its {@code ?}s. */
record Condition(String sql, List<Object> values) {
  static Condition of(String sql, Object... values) {
    return new Condition(sql, List.of(values));
  }

  /** The statement's {@code %s} becomes a {@code ?} for each value. */
  static Condition among(String sql, Collection<String> values) {
    return new Condition(
        sql.replace("%s", String.join(", ", Collections.nCopies(values.size(), "?"))),
        List.copyOf(values));
  }

  Condition and(String other, Object... its) {
    return and(of(other, its));
  }

  Condition and(Condition other) {
    return new Condition(
        sql + " AND " + other.sql, Stream.concat(values.stream(), other.values.stream()).toList());
  }
}
