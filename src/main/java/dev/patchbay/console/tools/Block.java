package dev.patchbay.console.tools;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One piece of a result, in a form that a page can show safely.
 *
 * @param caption whose message it is, or which resource; it may be empty
 * @param content text, or the address of any other kind
 */
public record Block(Kind kind, String caption, String content) {
  private static final Pattern MEDIA_TYPE = Pattern.compile("(image|audio)/[\\w.+-]+");

  /** How it is shown. */
  public enum Kind {
    TEXT,
    IMAGE,
    AUDIO,
    DOWNLOAD,
    LINK
  }

  /** Of a tool's, a prompt's or a resource's result. */
  public static List<Block> allIn(Fields result) {
    List<Block> blocks = new ArrayList<>();
    result.elements("content").forEach(content -> blocks.add(of("", content.fields())));
    for (Json message : result.elements("messages")) {
      blocks.add(of(textOf(message.fields(), "role"), message.fields().fields("content")));
    }
    result.elements("contents").forEach(resource -> blocks.add(ofResource(resource.fields())));
    Json structured = result.get("structuredContent");
    if (structured != null) {
      blocks.add(new Block(Kind.TEXT, "Structured content", JsonText.indented(structured)));
    }
    return blocks;
  }

  private static Block of(String caption, Fields content) {
    return switch (textOf(content, "type")) {
      case "text" -> new Block(Kind.TEXT, caption, textOf(content, "text"));
      case "image", "audio" ->
          ofBytes(caption, textOf(content, "mimeType"), textOf(content, "data"));
      case "resource" -> ofResource(content.fields("resource"));
      case "resource_link" -> new Block(Kind.LINK, textOf(content, "name"), textOf(content, "uri"));
      default -> new Block(Kind.TEXT, caption, JsonText.indented(content));
    };
  }

  private static Block ofResource(Fields resource) {
    String uri = textOf(resource, "uri");
    return resource.has("blob")
        ? ofBytes(uri, textOf(resource, "mimeType"), textOf(resource, "blob"))
        : new Block(Kind.TEXT, uri, textOf(resource, "text"));
  }

  /** Any other type than an image's or a sound's could be one that a browser runs. */
  private static Block ofBytes(String caption, String type, String base64) {
    Matcher media = MEDIA_TYPE.matcher(type);
    if (!media.lookingAt()) {
      return new Block(Kind.DOWNLOAD, caption, "data:application/octet-stream;base64," + base64);
    }
    Kind kind = media.group(1).equals("image") ? Kind.IMAGE : Kind.AUDIO;
    return new Block(kind, caption, "data:" + media.group() + ";base64," + base64);
  }

  private static String textOf(Fields object, String name) {
    return Objects.toString(object.text(name), "");
  }
}
