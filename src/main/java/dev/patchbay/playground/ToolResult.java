package dev.patchbay.playground;

import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A server's response to a call, reduced to what a model can take. */
record ToolResult(boolean failed, String text, List<Picture> pictures) {
  private static final int LONGEST_TEXT = 40_000;
  private static final int LONGEST_BASE64 = 5 * 1024 * 1024;
  private static final Set<String> PICTURE_TYPES =
      Set.of("image/png", "image/jpeg", "image/gif", "image/webp");

  static ToolResult of(Message response, long roomForPictures) {
    if (response.isError()) {
      return new ToolResult(
          true,
          shorten(
              Objects.toString(response.error().text("message"), "The call failed."), LONGEST_TEXT),
          List.of());
    }
    Fields result = response.result();
    List<String> texts = new ArrayList<>();
    List<Picture> pictures = new ArrayList<>();
    for (Json block : result.elements("content")) {
      Optional<Picture> picture =
          pictures.size() < roomForPictures ? pictureOf(block.fields()) : Optional.empty();
      picture.ifPresent(pictures::add);
      texts.add(picture.isPresent() ? "[An image, which the user sees]" : textOf(block.fields()));
    }
    Json structured = result.get("structuredContent");
    if (structured != null
        && result.elements("content").stream().noneMatch(block -> block.fields().has("text"))) {
      texts.add(structured.toString());
    }
    String text = String.join("\n", texts);
    return new ToolResult(
        result.isTrue("isError"),
        text.isBlank() ? "[No content]" : shorten(text, LONGEST_TEXT),
        pictures);
  }

  /** Says how much is missing, so that a model can ask for less. */
  static String shorten(String text, int longest) {
    return text.length() <= longest
        ? text
        : Texts.shorten(text, longest)
            + String.format(
                Locale.ROOT, "\n[Cut to %,d of %,d characters]", longest, text.length());
  }

  private static String textOf(Fields block) {
    Fields content = block.has("resource") ? block.fields("resource") : block;
    String text = content.text("text");
    if (text != null) {
      return text;
    }
    boolean isBinary = content.has("data") || content.has("blob");
    return isBinary
        ? "[Left out, for its size or type: " + content.without(List.of("data", "blob")) + "]"
        : content.toString();
  }

  private static Optional<Picture> pictureOf(Fields block) {
    String type = Objects.toString(block.text("mimeType"), "");
    Json data = block.get("data");
    if (data == null
        || !data.isText()
        || data.size() > LONGEST_BASE64
        || !PICTURE_TYPES.contains(type)) {
      return Optional.empty();
    }
    try {
      return Optional.of(Base64.getMimeDecoder().decode(data.plain()))
          .filter(content -> content.length > 0)
          .map(content -> new Picture(UUID.randomUUID().toString(), type, content));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
