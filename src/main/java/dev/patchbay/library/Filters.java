package dev.patchbay.library;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Reads the {@code filters} of the document tools. */
final class Filters {
  private static final int MAX_TERMS = 100;
  private static final String ANY_VERSION =
      "EXISTS (SELECT 1 FROM document_versions v WHERE v.document = d.id AND v.";

  private Filters() {}

  static Condition narrow(Condition start, Fields filters) {
    List<Condition> all = new ArrayList<>();
    filters.forEach(
        (name, value) ->
            all.addAll(
                name.equals("tags")
                    ? anyTag(value)
                    : conditions(name, Objects.requireNonNullElse(value.text(), "").strip())));
    return all.stream().reduce(start, Condition::and);
  }

  /** Models fill in what they do not need with empty text, which so asks for nothing. */
  private static List<Condition> conditions(String name, String value) {
    if (value.isEmpty() || (name.equals("source") && value.equals("all"))) {
      return List.of();
    }
    if (name.equals("searchQuery")) {
      return few("words", List.of(Labels.folded(value).split("\\s+"))).stream()
          .map(
              word ->
                  Condition.of(
                      "d.words LIKE ? ESCAPE '!'", "%" + word.replaceAll("[!%_]", "!$0") + "%"))
          .toList();
    }
    return List.of(
        switch (name) {
          case "source" ->
              Condition.of(
                  "d.source = ?", Labels.oneOf("source", value, "upload", "ai_generated", "api"));
          case "category" -> Condition.of("d.category = ?", Labels.category(value));
          case "visibility" -> Condition.of("d.visibility = ?", Labels.visibility(value));
          case "modelName" -> Condition.of(ANY_VERSION + "model = ?)", Labels.folded(value));
          case "modelProvider" -> Condition.of(ANY_VERSION + "provider = ?)", Labels.folded(value));
          case "dateFrom" -> Condition.of("d.created_at >= ?", millis(name, value, LocalTime.MIN));
          case "dateTo" -> Condition.of("d.created_at <= ?", millis(name, value, LocalTime.MAX));
          default ->
              throw new Refusal(
                  "There is no filter '"
                      + name
                      + "'. Use source, modelName, modelProvider, dateFrom, dateTo, tags, category, visibility or searchQuery.");
        });
  }

  private static List<Condition> anyTag(Json given) {
    List<String> tags =
        few("tags", Labels.texts(given.elements())).stream().map(Labels::folded).toList();
    return tags.isEmpty()
        ? List.of()
        : List.of(
            Condition.among(
                "EXISTS (SELECT 1 FROM document_tags t WHERE t.document = d.id AND t.tag IN (%s))",
                tags));
  }

  private static List<String> few(String what, List<String> terms) {
    if (terms.size() > MAX_TERMS) {
      throw new Refusal("A filter takes up to " + MAX_TERMS + " " + what + ".");
    }
    return terms;
  }

  /** In UTC, unless it has an offset. */
  private static long millis(String name, String text, LocalTime ifNoTime) {
    String iso = text.toUpperCase(Locale.ROOT).replace(' ', 'T');
    try {
      if (iso.matches(".*T.*[Z+-].*")) {
        return OffsetDateTime.parse(iso).toInstant().toEpochMilli();
      }
      LocalDateTime time =
          iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atTime(ifNoTime);
      return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw new Refusal(
          name
              + " is '"
              + Texts.shorten(text, 50)
              + "'. Write it as 2024-01-31 or 2024-01-31T09:30:00Z.");
    }
  }
}
