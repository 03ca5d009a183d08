package dev.patchbay.console.servers;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.console.Formats;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ListKind;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A server as its pages show it. Nothing here gives a secret. */
public record ServerView(ServerStatus status, boolean awaitsReview) {

  static String address(String tab, String name) {
    return "/servers/" + tab + "?name=" + Formats.inUrl(name);
  }

  /** Of one of its pages, or of an action on it. */
  public String address(String tab) {
    return address(tab, name());
  }

  public ServerConfig config() {
    return status.config();
  }

  public String name() {
    return config().name();
  }

  public boolean isStored() {
    return config().source() == ServerConfig.Source.STORE;
  }

  public boolean isRemote() {
    return config().target() instanceof Target.Remote;
  }

  public String source() {
    return switch (config().source()) {
      case FILE -> "Config file";
      case PLUGIN -> "Plugin";
      case HOSTED -> "plugged.in App";
      case STORE, BUILT_IN -> "Stored";
    };
  }

  /** Its command line or URL, without what may be a credential. */
  public String target() {
    if (config().target() instanceof Target.Command command) {
      return Stream.concat(
              Stream.of(command.program()), command.args().stream().map(config().secrets()::redact))
          .collect(Collectors.joining(" "));
    }
    return config().target() instanceof Target.Remote remote
        ? remote.url().getScheme()
            + "://"
            + remote.label()
            + config().secrets().redact(remote.url().getRawPath())
        : config().target() instanceof Target.Local
            ? "Inside Patchbay"
            : "It cannot be used as it is set up";
  }

  /** The names of its variables or headers. */
  public List<String> secretNames() {
    if (config().target() instanceof Target.Command command) {
      return command.env().keySet().stream().filter(name -> !name.equals("PATH")).toList();
    }
    return config().target() instanceof Target.Remote remote
        ? List.copyOf(remote.headers().keySet())
        : List.of();
  }

  /** Empty unless it is remote, and has a client of its own at its provider. */
  public String clientId() {
    return config().target() instanceof Target.Remote remote
        ? Objects.toString(remote.signIn().clientId(), "")
        : "";
  }

  public int count(ListKind kind) {
    return status.items(kind).size();
  }

  /** Its own name and version; empty until it has been reached. */
  public String introduction() {
    Fields info = status.profile() == null ? Fields.EMPTY : status.profile().info().fields();
    return (Objects.toString(info.text("name"), "")
            + " "
            + Objects.toString(info.text("version"), ""))
        .strip();
  }
}
