package dev.patchbay.search;

import dev.patchbay.catalog.Shown;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * What a tool is found by.
 *
 * @param label its name and title
 * @param parameters their names
 */
record ToolText(String label, String description, List<String> parameters) {
  private static final Pattern JOINTS = Pattern.compile("[_-]+|(?<=[a-z])(?=[A-Z])");

  static ToolText of(Shown tool) {
    Fields definition = tool.definition();
    String title = Texts.shorten(Objects.toString(definition.text("title"), ""), Chunker.LONGEST);
    List<String> parameters = new ArrayList<>();
    definition
        .fields("inputSchema")
        .fields("properties")
        .forEach((name, schema) -> parameters.add(name));
    return new ToolText(
        (tool.name() + " " + title).strip(),
        Texts.shorten(Objects.toString(definition.text("description"), ""), Chunker.LONGEST),
        parameters);
  }

  Bm25.Bag bag() {
    return Bm25.Bag.of(
        Terms.texts(label), Terms.texts(description + " " + String.join(" ", parameters)));
  }

  /** As close to a sentence as it comes, for the model. */
  String meaning() {
    return JOINTS.matcher(label).replaceAll(" ") + ": " + description;
  }
}
