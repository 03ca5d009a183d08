package dev.patchbay.activity;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Clauses that must all hold, and the values for their question marks. */
final class Condition {
  private final List<String> clauses = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();

  Condition and(String clause, Object... its) {
    clauses.add(clause);
    Collections.addAll(values, its);
    return this;
  }

  Condition in(String column, List<Long> numbers) {
    return numbers.isEmpty()
        ? and("FALSE")
        : and(column + " IN (?" + ", ?".repeat(numbers.size() - 1) + ")", numbers.toArray());
  }

  String text() {
    return String.join(" AND ", clauses);
  }

  Object[] values() {
    return values.toArray();
  }
}
