package dev.patchbay.library;

import dev.patchbay.protocol.Json;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What is said about a document. Null leaves a label as it is, or at its default. */
public record Labels(
    @Nullable String title,
    @Nullable String description,
    @Nullable List<String> tags,
    @Nullable String category,
    @Nullable String visibility,
    @Nullable String parent) {
  public static final List<String> CATEGORIES =
      List.of("report", "analysis", "documentation", "guide", "research", "code", "other");

  static final int LONGEST_TITLE = 255;
  static final Labels NONE = new Labels(null, null, null, null, null, null);
  private static final int MAX_TAGS = 20;
  private static final int LONGEST_TAG = 100;

  public Labels {
    if (title != null
        && (title.isBlank() || title.codePointCount(0, title.length()) > LONGEST_TITLE)) {
      throw new Refusal(
          "A title has 1 to " + LONGEST_TITLE + " characters, not all of them spaces.");
    }
    if (tags != null) {
      tags = tags.stream().map(String::strip).filter(tag -> !tag.isEmpty()).distinct().toList();
      if (tags.size() > MAX_TAGS || tags.stream().anyMatch(tag -> tag.length() > LONGEST_TAG)) {
        throw new Refusal(
            "A document has up to " + MAX_TAGS + " tags, of up to " + LONGEST_TAG + " characters.");
      }
    }
    category = category == null ? null : category(category);
    visibility = visibility == null ? null : visibility(visibility);
  }

  /** The labels of a new document of which nothing else is said. */
  static Labels initial(String title, String visibility) {
    return new Labels(title, "", List.of(), "other", visibility, null);
  }

  Labels over(Labels other) {
    return new Labels(
        title != null ? title : other.title,
        description != null ? description : other.description,
        tags != null ? tags : other.tags,
        category != null ? category : other.category,
        visibility != null ? visibility : other.visibility,
        parent != null ? parent : other.parent);
  }

  static String category(String given) {
    return oneOf("category", given, CATEGORIES.toArray(String[]::new));
  }

  static String visibility(String given) {
    return oneOf("visibility", given, "private", "personal", "workspace", "public")
        .replace("personal", "private");
  }

  static String oneOf(String what, String given, String... known) {
    if (!List.of(known).contains(given)) {
      throw new Refusal(
          "There is no " + what + " '" + given + "'. Use one of " + String.join(", ", known) + ".");
    }
    return given;
  }

  /** The form in which labels are compared. */
  static String folded(@Nullable String text) {
    return text == null
        ? ""
        : Normalizer.normalize(text.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
  }

  static List<String> texts(List<Json> elements) {
    return elements.stream().map(Json::text).filter(Objects::nonNull).toList();
  }
}
