package dev.patchbay.config;

import com.fasterxml.jackson.core.JsonToken;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Typed access to one object of a config file. A wrong value fails with its line and the fix. */
final class Section {
  private static final double MAX_SECONDS = 365 * 24 * 3600;

  private final Node node;
  private final String title;
  private final Set<String> readKeys = new LinkedHashSet<>();

  Section(Node node, String title) {
    if (node.type() != JsonToken.START_OBJECT) {
      throw node.error(title + " must be an object. Write it as { \"key\": value }.");
    }
    this.node = node;
    this.title = title;
  }

  Node node() {
    return node;
  }

  Section withNode(Node other) {
    return new Section(other, title);
  }

  Set<String> keys() {
    return node.members().keySet();
  }

  /** The key's value. A null counts as absent. */
  @Nullable Node get(String key) {
    readKeys.add(key);
    Node value = node.members().get(key);
    return value == null || value.type() == JsonToken.VALUE_NULL ? null : value;
  }

  /** As {@link #get}, but an absent value is a null that stands here. */
  Node value(String key) {
    readKeys.add(key);
    return node.at(key);
  }

  Section section(String key) {
    return section(key, title + ": \"" + key + "\"");
  }

  Section section(String key, String sectionTitle) {
    Node value = get(key);
    return new Section(value == null ? Node.emptyObject(node.place()) : value, sectionTitle);
  }

  @Nullable String text(String key) {
    Node value = get(key);
    if (value != null && value.type() != JsonToken.VALUE_STRING) {
      throw error(key, "\"" + key + "\" must be text. Put it in double quotes.");
    }
    return value == null ? null : value.text();
  }

  List<String> texts(String key) {
    Node value = get(key);
    if (value != null && value.type() != JsonToken.START_ARRAY) {
      throw error(key, "\"" + key + "\" must be a list. Write it as [\"first\", \"second\"].");
    }
    return value == null ? List.of() : value.elements().stream().map(e -> scalar(key, e)).toList();
  }

  Map<String, String> textMap(String key) {
    Section section = section(key);
    Map<String, String> map = new LinkedHashMap<>();
    for (String name : section.keys()) {
      Node value = section.get(name);
      if (value != null) {
        map.put(name, scalar(key, value));
      }
    }
    return map;
  }

  private String scalar(String key, Node value) {
    if (!value.type().isScalarValue() || value.type() == JsonToken.VALUE_NULL) {
      throw value.error(title + ": each value in \"" + key + "\" must be text. Put it in quotes.");
    }
    return value.text();
  }

  boolean flag(String key, boolean otherwise) {
    Node value = get(key);
    if (value != null && !value.type().isBoolean()) {
      throw error(key, "\"" + key + "\" must be a boolean. Write true or false, without quotes.");
    }
    return value == null ? otherwise : value.type() == JsonToken.VALUE_TRUE;
  }

  <T> T choice(String key, Map<String, T> choices, T otherwise) {
    String word = text(key);
    Map<String, T> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    inAnyCase.putAll(choices);
    T chosen = word == null ? otherwise : inAnyCase.get(word);
    if (chosen == null) {
      Set<String> known = inAnyCase.keySet();
      String hint = Typos.hint(String.valueOf(word), known);
      throw error(
          key, "\"" + key + "\" cannot be '" + word + "'. Use one of " + known + "." + hint);
    }
    return chosen;
  }

  int integer(String key, int min, int max, int otherwise) {
    return (int) wholeNumber(key, min, max, otherwise);
  }

  long wholeNumber(String key, long min, long max, long otherwise) {
    Node value = get(key);
    if (value == null) {
      return otherwise;
    }
    if (value.text().matches("[-+]?\\d+(\\.0+)?")) {
      BigDecimal number = new BigDecimal(value.text());
      if (number.compareTo(BigDecimal.valueOf(min)) >= 0
          && number.compareTo(BigDecimal.valueOf(max)) <= 0) {
        return number.longValue();
      }
    }
    String range = max < Integer.MAX_VALUE ? "from " + min + " to " + max : "of at least " + min;
    throw error(key, "\"" + key + "\" is not valid. Write a whole number " + range + ".");
  }

  Duration seconds(String key, Duration otherwise) {
    Node value = get(key);
    if (value == null) {
      return otherwise;
    }
    double seconds = value.number();
    if (seconds < 0.001 || seconds > MAX_SECONDS) {
      throw error(key, "\"" + key + "\" is not valid. Write a number of seconds above 0.");
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  /** The text as a path, relative to the folder. */
  Path path(String key, Path folder, String text) {
    try {
      return folder.resolve(text).normalize();
    } catch (InvalidPathException e) {
      throw error(
          key, "\"" + key + "\" is not a path (" + e.getReason() + "). Remove that character.");
    }
  }

  /** Gives the key's place to whatever the check finds wrong. */
  <T> T checked(String key, Supplier<T> check) {
    try {
      return check.get();
    } catch (ConfigException e) {
      throw error(key, String.valueOf(e.getMessage()));
    }
  }

  List<String> unreadKeys() {
    return keys().stream().filter(key -> !readKeys.contains(key)).toList();
  }

  void refuseUnreadKeys() {
    if (!unreadKeys().isEmpty()) {
      String key = unreadKeys().get(0);
      throw error(key, "\"" + key + "\" is unknown. Use one of " + readKeys + "." + hint(key));
    }
  }

  /** A warning for each key that nothing has read, unless it holds nothing. */
  List<String> ignoredKeys() {
    return unreadKeys().stream().filter(key -> !node.at(key).isEmpty()).map(this::ignored).toList();
  }

  /** A warning, by key, for each unread key that is close to one that was looked for. */
  Map<String, String> typos() {
    Map<String, String> typos = new LinkedHashMap<>();
    for (String key : unreadKeys()) {
      if (!hint(key).isEmpty()) {
        typos.put(key, ignored(key));
      }
    }
    return typos;
  }

  /** For a key that is needed, and may be there in a wrong spelling. */
  ConfigException missing(String problemAndFix) {
    String key = typos().keySet().stream().findFirst().orElse("");
    String typo = key.isEmpty() ? "" : " \"" + key + "\" is unknown." + hint(key);
    return error(key, problemAndFix + typo);
  }

  private String ignored(String key) {
    return remark(key, "\"" + key + "\" has no meaning here, and is ignored." + hint(key));
  }

  private String hint(String key) {
    return Typos.hint(key, readKeys.stream().filter(known -> !keys().contains(known)).toList());
  }

  /** A message about the key, or about the whole section if the key is absent. */
  String remark(String key, String problemAndFix) {
    return node.members().getOrDefault(key, node).place() + ": " + title + ": " + problemAndFix;
  }

  ConfigException error(String key, String problemAndFix) {
    return new ConfigException(remark(key, problemAndFix));
  }
}
