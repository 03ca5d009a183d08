package dev.patchbay.console.library;

import dev.patchbay.console.Formats;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.time.Instant;
import java.util.List;

/** What the library says of a document, or of one of its versions. */
public record Doc(Fields facts) {
  static List<Doc> allOf(List<Json> facts) {
    return facts.stream().map(each -> new Doc(each.fields())).toList();
  }

  public static String audience(String visibility) {
    return switch (visibility) {
      case "private" -> "Only its owner";
      case "public" -> "Every workspace";
      default -> "This workspace";
    };
  }

  /** Empty if it has none. */
  public String get(String name) {
    Json value = facts.get(name);
    return value == null ? "" : value.plain();
  }

  public long number(String name) {
    return facts.integer(name, 0);
  }

  public long millis(String name) {
    return Instant.parse(get(name)).toEpochMilli();
  }

  public List<String> tags() {
    return facts.elements("tags").stream().map(Json::plain).toList();
  }

  public List<Doc> versions() {
    return allOf(facts.elements("versions"));
  }

  /** Of one of the pages about it, such as {@code compare}. */
  public String address(String page) {
    return "/library/" + page + "?id=" + Formats.inUrl(get("id"));
  }

  public Doc attribution() {
    return new Doc(facts.fields("attribution"));
  }

  /** Who or what wrote it, such as "some-model (acme) for ann". */
  public String author() {
    Doc by = attribution();
    if (by.get("model").isEmpty()) {
      return facts.has("server") ? "server " + get("server") : by.get("user");
    }
    String provider = by.get("provider").isEmpty() ? "" : " (" + by.get("provider") + ")";
    return by.get("model") + provider + " for " + by.get("user");
  }

  /** Where in it a search found its match. */
  public String place() {
    return ((facts.has("page") ? "Page " + get("page") : "") + " " + get("heading")).strip();
  }

  /** Every second piece is a match. */
  public List<String> snippet() {
    return List.of(get("snippet").split("\\*\\*", -1));
  }

  /** A title may hold anything, and need not have the format's ending. */
  String fileName() {
    String name =
        get(facts.has("fileName") ? "fileName" : "title").replaceAll("[\\p{C}/\\\\]", "_");
    return facts.has("fileName") || name.endsWith("." + get("format"))
        ? name
        : name + "." + get("format");
  }
}
