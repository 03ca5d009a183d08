package dev.patchbay.servers;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.patchbay.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A tool whose definition is not the one that was known.
 *
 * @param before null for a new tool
 */
public record ToolChange(String name, @Nullable Json before, Json after) {
  private static final int CONTEXT_LINES = 2;

  /** A diff takes time in the square of the lines that differ. */
  private static final int MOST_LINES = 2000;

  static List<ToolChange> between(Map<String, Json> known, Map<String, Json> now) {
    return now.entrySet().stream()
        .map(tool -> new ToolChange(tool.getKey(), known.get(tool.getKey()), tool.getValue()))
        .filter(change -> change.before == null || !change.before.meansTheSameAs(change.after))
        .toList();
  }

  /** In the unified format, with a line for each value of the definition. */
  public String diff() {
    List<String> old = lines(before);
    List<String> now = lines(after);
    if (Math.max(old.size(), now.size()) > MOST_LINES) {
      return name + " has too many values to compare. See 'patchbay tools --json'.";
    }
    return String.join(
        "\n",
        UnifiedDiffUtils.generateUnifiedDiff(
            before == null ? "(new)" : name, name, old, DiffUtils.diff(old, now), CONTEXT_LINES));
  }

  private static List<String> lines(@Nullable Json definition) {
    List<String> lines = new ArrayList<>();
    if (definition != null) {
      addLines("", definition, lines);
    }
    return lines;
  }

  private static void addLines(String path, Json value, List<String> lines) {
    Map<String, Json> members = new TreeMap<>();
    value.fields().forEach(members::put);
    if (members.isEmpty()) {
      lines.add(path + ": " + (value.isText() ? Json.of(Objects.toString(value.text())) : value));
    }
    members.forEach(
        (key, member) -> addLines(path.isEmpty() ? key : path + "." + key, member, lines));
  }
}
