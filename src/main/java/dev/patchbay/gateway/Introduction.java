package dev.patchbay.gateway;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Revision;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What a workspace says of itself in a handshake. */
final class Introduction {
  /** Declared whatever the servers have now, since a server may join later. */
  private static final Fields ALWAYS =
      Json.parse(
              "{\"tools\":{\"listChanged\":true},\"prompts\":{\"listChanged\":true},"
                  + "\"resources\":{\"listChanged\":true,\"subscribe\":true},"
                  + "\"completions\":{},\"logging\":{}}")
          .fields();

  private static final Json LEGACY_TASKS =
      Json.parse("{\"list\":{},\"cancel\":{},\"requests\":{\"tools\":{\"call\":{}}}}");

  /** Other extensions may have methods of their own, which a workspace could not route. */
  private static final List<String> ROUTABLE_EXTENSIONS =
      List.of("io.modelcontextprotocol/tasks", "io.modelcontextprotocol/ui");

  private Introduction() {}

  static Profile of(Collection<Server> servers, Map<String, String> serverInfo) {
    Fields info = Fields.ofText(serverInfo).withDefaults(Profile.PATCHBAY);
    Fields capabilities = ALWAYS;
    List<String> sections = new ArrayList<>();
    for (Server server : servers) {
      Profile profile = server.profile();
      String instructions = server.state().instructions();
      if (!instructions.isEmpty()) {
        sections.add("## " + server.config().name() + "\n\n" + instructions);
      }
      capabilities = profile == null ? capabilities : merge(capabilities, profile.capabilities());
    }
    return new Profile(
        Revision.MODERN, info, capabilities, String.join("\n\n", sections), Fields.EMPTY);
  }

  private static Fields merge(Fields merged, Fields server) {
    Fields result = server.has("tasks") ? merged.with("tasks", LEGACY_TASKS) : merged;
    for (String name : ROUTABLE_EXTENSIONS) {
      Json settings = server.fields("extensions").get(name);
      if (settings != null) {
        result = result.with("extensions", result.fields("extensions").with(name, settings));
      }
    }
    return result;
  }
}
