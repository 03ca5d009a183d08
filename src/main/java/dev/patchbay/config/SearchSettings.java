package dev.patchbay.config;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How documents and tools are searched.
 *
 * @param keptTools patterns for the tools that stay listed while tool search is on
 * @param embeddings what embeds in place of the built-in model
 */
public record SearchSettings(
    boolean toolSearch, List<String> keptTools, @Nullable Endpoint embeddings) {
  /** The cosine below which two texts have nothing to do with each other, for most models. */
  public static final double MIN_SIMILARITY = 0.2;

  static final SearchSettings DEFAULT = new SearchSettings(false, List.of(), null);

  /** An API like OpenAI's. The URL is the one that is posted to. */
  public record Endpoint(URI url, String model, String apiKey, double minSimilarity) {
    @Override
    public String toString() {
      return model + " at " + url.getHost();
    }
  }

  static SearchSettings read(Section root, Path folder, Map<String, String> environment) {
    Node toolSearch = root.get("toolSearch");
    boolean isList = toolSearch != null && toolSearch.type().isStructStart();
    return new SearchSettings(
        isList || root.flag("toolSearch", false),
        isList ? root.texts("toolSearch") : List.of(),
        root.get("embeddings") == null
            ? null
            : endpoint(
                root.section("embeddings", "\"embeddings\""), new Variables(environment, folder)));
  }

  private static Endpoint endpoint(Section section, Variables variables) {
    String url = expanded(section, "url", variables);
    String model = expanded(section, "model", variables);
    String apiKey = expanded(section, "apiKey", variables).strip();
    Node least = section.get("minSimilarity");
    double minSimilarity = least == null ? MIN_SIMILARITY : least.number();
    section.refuseUnreadKeys();
    if (url.isEmpty() || model.isEmpty()) {
      throw section.missing(
          "\"url\" and \"model\" are both needed. Give them, or leave \"embeddings\" out to use the built-in model.");
    }
    if (!(minSimilarity >= 0 && minSimilarity < 1)) {
      throw section.error(
          "minSimilarity", "\"minSimilarity\" is not valid. Write a number from 0 to below 1.");
    }
    section.checked("apiKey", () -> Target.Remote.checkHeader("Authorization", apiKey));
    String posted = url.replaceFirst("(/embeddings)?/*(\\?.*)?$", "/embeddings$2");
    return new Endpoint(
        section.checked("url", () -> Target.Remote.parseUrl(posted)), model, apiKey, minSimilarity);
  }

  private static String expanded(Section section, String key, Variables variables) {
    String text = section.text(key);
    String value = text == null ? "" : section.checked(key, () -> variables.expand(key, text));
    if (!variables.unset.isEmpty()) {
      throw section.error(key, variables.unsetProblem());
    }
    return value;
  }
}
