package dev.patchbay.hosted;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A tool's filters, of which the App knows neither visibility nor a date without a time. */
record HostedFilters(Fields filters) {
  private static final String VISIBILITY = "visibility";

  static String appVisibility(@Nullable String given) {
    return given == null || given.equals("personal") ? "private" : given;
  }

  Fields forApp() {
    return withTime(
        withTime(filters.without(VISIBILITY), "dateFrom", "T00:00:00.000Z"),
        "dateTo",
        "T23:59:59.999Z");
  }

  private static Fields withTime(Fields filters, String key, String time) {
    String date = filters.text(key);
    return date != null && date.matches("\\d{4}-\\d\\d-\\d\\d")
        ? filters.with(key, date + time)
        : filters;
  }

  /** Leaves out of the App's reply the documents that it says have another visibility. */
  Fields applyRest(Fields reply, String member) {
    if (!filters.has(VISIBILITY)) {
      return reply;
    }
    String wanted = appVisibility(filters.text(VISIBILITY));
    List<Json> kept =
        reply.elements(member).stream()
            .filter(
                document ->
                    Objects.requireNonNullElse(document.fields().text(VISIBILITY), wanted)
                        .equals(wanted))
            .toList();
    return reply.with(member, Json.array(kept)).without("total");
  }
}
