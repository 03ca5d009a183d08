package dev.patchbay.library;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Text for the library, in the arguments that the tools and the API share. */
record Submission(Viewer viewer, Fields arguments) {
  private static final int LONGEST_DESCRIPTION = 500;

  Library.Edit<Saved> asNew(String source) {
    String context = metadata().text("context");
    Labels labels =
        new Labels(
            null,
            context == null ? null : Texts.shorten(context, LONGEST_DESCRIPTION),
            tags(arguments),
            arguments.text("category"),
            metadata().text("visibility"),
            metadata().text("parentDocumentId"));
    Labels defaults = Labels.initial(required("title"), "private");
    Attribution by = attribution();
    String format = Objects.requireNonNullElse(arguments.text("format"), "md");
    Content content =
        Content.ofText(
            Format.named(Labels.oneOf("format", format, "md", "txt", "json", "html", "xml", "csv")),
            required("content"));
    return editor -> editor.add(new Rows.Origin(source, "", ""), labels, defaults, content, by);
  }

  Library.Edit<Saved> asChangeTo(String id) {
    Labels labels =
        new Labels(null, null, tags(metadata()), null, metadata().text("visibility"), null);
    String content = required("content");
    UnaryOperator<String> change =
        switch (Labels.oneOf("operation", required("operation"), "replace", "append", "prepend")) {
          case "append" -> old -> joined(old, content);
          case "prepend" -> old -> joined(content, old);
          default -> old -> content;
        };
    Attribution by = attribution();
    return editor -> editor.edit(id, change, labels, by);
  }

  private static String joined(String first, String second) {
    return first + (first.endsWith("\n") || second.startsWith("\n") ? "" : "\n\n") + second;
  }

  /** Labels are kept apart, since not everyone who sees a document may see its parent. */
  private Attribution attribution() {
    return new Attribution(
        viewer.user(), metadata().without(List.of("parentDocumentId", "visibility", "tags")));
  }

  private Fields metadata() {
    return arguments.fields("metadata");
  }

  private static @Nullable List<String> tags(Fields holder) {
    return holder.has("tags") ? Labels.texts(holder.elements("tags")) : null;
  }

  private String required(String name) {
    String text = arguments.text(name);
    if (text == null) {
      throw new Refusal("Give \"" + name + "\", as a string.");
    }
    return text;
  }
}
