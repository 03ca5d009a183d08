package dev.patchbay.servers;

import dev.patchbay.gateway.Memory.Snapshot;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Profile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server's snapshot as the JSON that is stored. */
final class Snapshots {
  private Snapshots() {}

  static Fields write(Snapshot snapshot) {
    Profile profile = snapshot.profile();
    Fields json =
        Fields.of("revision", profile.revision())
            .with("info", profile.info())
            .with("capabilities", profile.capabilities())
            .with("instructions", profile.instructions());
    for (ListKind kind : ListKind.values()) {
      List<Json> pages = snapshot.pages().get(kind);
      json = pages == null ? json : json.with(kind.field, Json.array(pages));
    }
    return json;
  }

  static Snapshot read(Fields json) {
    Profile profile =
        new Profile(
            Objects.toString(json.text("revision")),
            json.fields("info"),
            json.fields("capabilities"),
            Objects.toString(json.text("instructions")),
            Fields.EMPTY);
    return new Snapshot(
        profile,
        Stream.of(ListKind.values())
            .filter(kind -> json.has(kind.field))
            .collect(Collectors.toMap(kind -> kind, kind -> json.elements(kind.field))));
  }

  /** The definitions by name. As in a list, the first of a name counts. */
  static Map<String, Json> toolsOf(Fields json) {
    Map<String, Json> tools = new LinkedHashMap<>();
    json.elements(ListKind.TOOLS.field).stream()
        .flatMap(page -> page.elements().stream())
        .forEach(tool -> tools.putIfAbsent(Objects.toString(tool.fields().text("name"), ""), tool));
    return tools;
  }
}
