package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.servers.StoredServer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes to a server's entry, as typed on the command line. */
final class EntryEdits {
  static final String HELP =
      "A key of a config entry, such as prefix=gh or env.TOKEN=abc. An empty value removes it.";

  /** Their values are text, even where they look like a number or JSON. */
  private static final String TEXT_KEYS =
      "(env|headers)\\..*|tools\\..*\\.(name|description)|prefix|instructions|command|url|cwd";

  private EntryEdits() {}

  /** Refuses a result that could not be used. */
  static StoredServer apply(List<String> edits, StoredServer server, Sources sources) {
    Fields entry = server.entry();
    for (String edit : edits) {
      String[] parts = edit.split("=", 2);
      if (parts.length < 2) {
        throw new ConfigException("A change has no equals sign. Write it as KEY=VALUE.");
      }
      entry = with(entry, pathOf(parts[0]), valueOf(parts[0], parts[1]));
    }
    StoredServer edited = server.withEntry(entry);
    edited.check(
        sources.terminal.home(),
        sources.terminal.environment(),
        sources.config.read().settings().egress());
    edited.refuseIgnored(
        edits.stream().flatMap(edit -> Stream.of(edit.split("=", 2)[0].split("\\.", -1))).toList(),
        sources.terminal.home(),
        sources.terminal.environment());
    return edited;
  }

  /** The name of a variable, a header or a tool may have dots of its own. */
  private static List<String> pathOf(String key) {
    Matcher tool = Pattern.compile("tools\\.(.+)\\.([^.]+)").matcher(key);
    return tool.matches()
        ? List.of("tools", tool.group(1), tool.group(2))
        : List.of(key.split("\\.", 2));
  }

  private static @Nullable Json valueOf(String key, String text) {
    if (text.isEmpty()) {
      return key.equals("prefix") ? Json.of("") : null;
    }
    try {
      return key.matches(TEXT_KEYS) ? Json.of(text) : Json.parse(text);
    } catch (RpcException notJson) {
      return Json.of(text);
    }
  }

  private static Fields with(Fields object, List<String> path, @Nullable Json value) {
    String key = path.get(0);
    if (path.size() > 1) {
      return object.with(key, with(object.fields(key), path.subList(1, path.size()), value));
    }
    return value == null ? object.without(key) : object.with(key, value);
  }
}
