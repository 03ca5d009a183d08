package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entry of a plugin or of one of its tools. A value of the wrong type throws a {@link
 * ConfigException} with its file and line.
 */
public final class Options {
  static final Options NONE = new Options(Node.emptyObject("the config"), "a tool");

  private static final List<String> COMMON_KEYS =
      List.of("name", "enabled", "disabled", "timeoutSeconds", "description", "comment");

  private final Node node;
  private final String title;

  Options(Node node, String title) {
    this.node = node;
    this.title = title;
  }

  public boolean has(String key) {
    return section().get(key) != null;
  }

  public @Nullable String text(String key) {
    return section().text(key);
  }

  /** Empty if the key is absent. */
  public List<String> texts(String key) {
    return section().texts(key);
  }

  /** Each one relative to the folder. */
  public List<Path> paths(String key, Path folder) {
    return texts(key).stream().map(text -> section().path(key, folder, text)).toList();
  }

  public boolean flag(String key, boolean otherwise) {
    return section().flag(key, otherwise);
  }

  public int integer(String key, int min, int max, int otherwise) {
    return section().integer(key, min, max, otherwise);
  }

  public Duration seconds(String key, Duration otherwise) {
    return section().seconds(key, otherwise);
  }

  /** For options that restrict a tool, where one that is passed over would leave it open. */
  public Options only(String... keys) {
    List<String> known = Stream.concat(Stream.of(keys), COMMON_KEYS.stream()).toList();
    for (String key : node.members().keySet()) {
      boolean isComment = key.matches("[_$]comment.*|//.*");
      if (!known.contains(key) && !isComment) {
        throw new ConfigException(unknown(key, key, known));
      }
      if (!has(key)) {
        throw error(key, "\"" + key + "\" is null. Give it a value, or remove it.");
      }
    }
    return this;
  }

  String unknown(String key, String word, List<String> known) {
    return section()
        .remark(
            key,
            "\""
                + word
                + "\" is unknown."
                + Typos.hint(word, known)
                + " Use one of "
                + known
                + ".");
  }

  /** A message that starts with the key's file and line. */
  public ConfigException error(String key, String problemAndFix) {
    return section().error(key, problemAndFix);
  }

  /** All of the entry, as one JSON object. */
  public String json() {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = new JsonFactory().createGenerator(text)) {
      write(node, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(Node value, JsonGenerator out) throws IOException {
    switch (value.type()) {
      case START_OBJECT -> {
        out.writeStartObject();
        for (Map.Entry<String, Node> member : value.members().entrySet()) {
          out.writeFieldName(member.getKey());
          write(member.getValue(), out);
        }
        out.writeEndObject();
      }
      case START_ARRAY -> {
        out.writeStartArray();
        for (Node element : value.elements()) {
          write(element, out);
        }
        out.writeEndArray();
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> out.writeNumber(value.text());
      case VALUE_TRUE, VALUE_FALSE -> out.writeBoolean(value.isTrue());
      case VALUE_NULL -> out.writeNull();
      default -> out.writeString(value.text());
    }
  }

  /** A section notes what is read, so threads cannot share one. */
  private Section section() {
    return new Section(node, title);
  }

  /** Lines do not count, so that an edit higher up in the file restarts no plugin. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Options options && json().equals(options.json());
  }

  @Override
  public int hashCode() {
    return json().hashCode();
  }
}
