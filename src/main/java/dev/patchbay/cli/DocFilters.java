package dev.patchbay.cli;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that narrow a list or a search of the library. */
final class DocFilters {
  @Option(
      names = {"--tag", "--tags"},
      paramLabel = "TAG",
      split = ",",
      description = "Only those with one of these tags.")
  private List<String> tags = new ArrayList<>();

  @Option(names = "--category", paramLabel = "NAME", description = "Only those of this category.")
  private String category = "";

  @Option(
      names = "--visibility",
      paramLabel = "WHO",
      description = "personal, workspace or public.")
  private String visibility = "";

  @Option(names = "--source", paramLabel = "NAME", description = "upload, ai_generated or api.")
  private String source = "";

  @Option(
      names = "--model",
      paramLabel = "NAME",
      description = "Only those that this model wrote or changed.")
  private String model = "";

  @Option(
      names = "--provider",
      paramLabel = "NAME",
      description = "The same, for a model's provider.")
  private String provider = "";

  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "Made since then: 12h, 30d, or a date or time in ISO 8601.")
  private @Nullable String since;

  @Option(names = "--until", paramLabel = "WHEN", description = "Made before then.")
  private @Nullable String until;

  Fields filters() {
    return Fields.of("tags", Json.arrayOfText(tags))
        .with("category", category)
        .with("visibility", visibility)
        .with("source", source)
        .with("modelName", model)
        .with("modelProvider", provider)
        .with("dateFrom", since == null ? "" : Times.past("--since", since).toString())
        .with("dateTo", until == null ? "" : Times.past("--until", until).toString());
  }
}
