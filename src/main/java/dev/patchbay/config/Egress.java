package dev.patchbay.config;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Patchbay trusts on its way out, and what it reaches or runs on the word of anyone but the
 * operator.
 *
 * @param allowHosts names, patterns with {@code *}, addresses and CIDR ranges
 */
public record Egress(@Nullable Path caFile, List<String> allowHosts, List<String> allowCommands) {
  static final Egress DEFAULT =
      new Egress(
          null, List.of(), List.of("node", "npx", "python", "python3", "uv", "uvx", "docker"));

  static Egress read(Section root, Path folder) {
    return new Egress(
        PemFiles.named(root, "caFile", folder),
        root.texts("allowHosts"),
        root.get("allowCommands") == null ? DEFAULT.allowCommands : root.texts("allowCommands"));
  }

  /** For a URL that came from someone else, perhaps by way of hosts that the operator named. */
  public Reach reach(List<String> namedHosts) {
    return new Reach(false, Stream.concat(allowHosts.stream(), namedHosts.stream()).toList());
  }

  /** Holds a server that someone else described to the allowed hosts and commands. */
  public ServerConfig guard(ServerConfig server, List<String> namedHosts) {
    try {
      if (server.target() instanceof Target.Command command) {
        checkCommand(command.program());
      }
      return server.target() instanceof Target.Remote remote
          ? server.with(remote.within(reach(namedHosts)))
          : server;
    } catch (ConfigException refusal) {
      return server.with(new Target.Unusable(String.valueOf(refusal.getMessage())));
    }
  }

  /** Its name must be listed exactly as it is given. */
  private void checkCommand(String program) {
    if (!allowCommands.contains(program)) {
      String line =
          Stream.concat(allowCommands.stream(), Stream.of(program))
              .collect(Collectors.joining("\", \"", "[\"", "\"]"));
      throw new ConfigException(
          "the command '"
              + program
              + "' is not allowed. To allow it, add to the config: \"allowCommands\": "
              + line);
    }
  }
}
