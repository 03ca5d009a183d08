package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which calls to list. Null stands for any.
 *
 * @param user a user's name, or a key's id
 */
public record Filter(
    String workspace,
    @Nullable String server,
    @Nullable String item,
    @Nullable String user,
    @Nullable Outcome outcome,
    Instant since) {
  /** Clauses that must all hold, and the values for their question marks. */
  static final class Condition {
    private final List<String> clauses = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    Condition and(String clause, Object... its) {
      clauses.add(clause);
      Collections.addAll(values, its);
      return this;
    }

    String text() {
      return String.join(" AND ", clauses);
    }

    Object[] values() {
      return values.toArray();
    }
  }

  /** For the series {@code s}, with their items {@code i}, that may hold such calls. */
  Condition onSeries() {
    Condition condition =
        new Condition()
            .and("i.id = s.item")
            .and("i.workspace = ?", workspace)
            .and("s.last_at >= ?", sinceMicros());
    if (server != null) {
      condition.and("i.server = ?", server);
    }
    if (item != null) {
      condition.and("i.name IN (?, ?)", item, Series.OTHER);
    }
    if (user != null) {
      condition.and("? IN (s.user_name, s.key_id)", user);
    }
    if (outcome != null) {
      condition.and("s.outcome = ?", outcome.name());
    }
    return condition;
  }

  /** For the packs {@code p} of those series. */
  Condition onPacks() {
    Condition condition = onSeries().and("s.id = p.series");
    return item == null ? condition : condition.and("? IN (i.name, p.name)", item);
  }

  long sinceMicros() {
    return Math.max(0, since.toEpochMilli()) * 1000;
  }
}
