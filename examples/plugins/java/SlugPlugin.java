package example;

import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.plugin.Plugin;
import dev.patchbay.protocol.Json;
import dev.patchbay.tool.Results;
import dev.patchbay.tool.Tool;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Offers one tool, which turns a title into the last part of a URL. */
public final class SlugPlugin implements Plugin {
  private static final String SLUGIFY =
      """
      {
        "name": "slugify",
        "description": "Turns a title into lower-case words for a URL.",
        "inputSchema": {
          "type": "object",
          "properties": { "title": { "type": "string" } },
          "required": ["title"]
        },
        "annotations": { "readOnlyHint": true, "openWorldHint": false }
      }
      """;

  @Override
  public List<Tool> tools(Setup setup) {
    String separator = Objects.requireNonNullElse(setup.optionsOf("slugify").text("separator"), "-");
    return List.of(
        new Tool(
            Json.parse(SLUGIFY).fields(),
            (arguments, call) -> Results.text(slug(arguments.text("title"), separator))));
  }

  private static String slug(String title, String separator) {
    String words = title.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
    return words.replace(" ", separator);
  }
}
