package dev.patchbay.clients;

import dev.patchbay.config.ClientServer;
import dev.patchbay.config.Hosting;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerEntry;
import dev.patchbay.config.Target;
import dev.patchbay.io.Digests;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.servers.StoredServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A server that was found in a client's file. */
record Found(Path file, ClientServer entry) {
  /** Lists the {@link #origin} of each entry that a stored server came from. Readers ignore it. */
  static final String ORIGINS = "_importedFrom";

  String name() {
    return entry.server().name();
  }

  Target target() {
    return McpRemote.unwrap(entry.server().target());
  }

  boolean isEnabled() {
    return entry.server().isEnabled();
  }

  /** Stays the same while the entry is not edited, whatever its variables come to stand for. */
  String origin() {
    String project = Objects.toString(entry.project());
    return Digests.sha256(
        Json.arrayOfText(List.of(file.toString(), name(), entry.written(), project)).toString());
  }

  boolean isPatchbay(Hosting hosting) {
    return OwnEntry.is(target(), hosting);
  }

  /** The entry to store, which depends on no folder and no variable. */
  StoredServer toStored(String workspace, String name, Map<String, String> environment) {
    Fields keys = targetKeys().withDefaults(Json.parse(entry.settings()).fields());
    Target reread =
        ServerEntry.parse(
                keys.toString(),
                name,
                ServerConfig.Source.STORE,
                ServerConfig.Startup.LAZY,
                "the store",
                file,
                Map.of())
            .target();
    // A value that was filled in may itself look like a variable.
    boolean isStable = reread.equals(target()) && !keys.toString().contains("${");
    Fields stored =
        StoredServer.withPresentPath(isStable ? keys : keys.with("verbatim", true), environment);
    return new StoredServer(workspace, name, stored, true, isEnabled());
  }

  private Fields targetKeys() {
    if (target() instanceof Target.Remote remote) {
      Fields keys =
          Fields.of("url", remote.url().toString())
              .with("headers", Fields.ofText(remote.headers()));
      return remote.wire() == Target.Wire.AUTO
          ? keys
          : keys.with("type", remote.wire().name().toLowerCase(Locale.ROOT));
    }
    Target.Command command = (Target.Command) target();
    Fields keys =
        Fields.of("command", command.program())
            .with("args", Json.arrayOfText(command.args()))
            .with("env", Fields.ofText(command.env()));
    return command.cwd() == null ? keys : keys.with("cwd", command.cwd().toString());
  }
}
