package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerConfig.Era;
import dev.patchbay.config.SignIn;
import dev.patchbay.config.Target;
import dev.patchbay.config.Target.Remote;
import dev.patchbay.config.Target.Wire;
import dev.patchbay.config.Variables;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that describe one server on the command line. */
final class BridgeOptions {
  @Option(
      names = "--url",
      paramLabel = "URL",
      scope = ScopeType.INHERIT,
      description = "One remote server, to bridge to or to add.")
  private @Nullable String url;

  @Option(
      names = "--header",
      paramLabel = "NAME:VALUE",
      scope = ScopeType.INHERIT,
      description = "A header to send to --url. May be repeated.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--env",
      paramLabel = "NAME[=VALUE]",
      scope = ScopeType.INHERIT,
      description =
          "A variable to pass to -- COMMAND, which inherits only the basics. May be repeated.")
  private List<String> variables = new ArrayList<>();

  @Option(
      names = "--type",
      paramLabel = "http|sse|ws",
      scope = ScopeType.INHERIT,
      description = "The transport of --url. Default: found out.")
  private Wire wire = Wire.AUTO;

  @Option(
      names = "--era",
      paramLabel = "legacy|modern",
      scope = ScopeType.INHERIT,
      description = "The era of the bridged server. Default: found out.")
  private Era era = Era.AUTO;

  @Option(
      names = "--oauth",
      paramLabel = "KEY=VALUE",
      scope = ScopeType.INHERIT,
      description = "A key of an entry's \"oauth\" for --url, such as clientId. May be repeated.")
  private Map<String, String> oauth = new LinkedHashMap<>();

  private final Map<String, String> environment;
  private final @Nullable List<String> command;

  /** The command is what followed "--", if that was given. */
  BridgeOptions(Terminal terminal, @Nullable List<String> command) {
    this.environment = terminal.environment();
    this.command = command;
  }

  boolean hasCommand() {
    return command != null;
  }

  /** The server, if the command line names one. */
  @Nullable ServerConfig server() {
    if (url != null && command != null) {
      throw new ConfigException("A bridge has one server. Give --url or -- COMMAND, not both.");
    }
    if (url == null && (!headers.isEmpty() || !oauth.isEmpty() || wire != Wire.AUTO)) {
      throw new ConfigException(
          "--header, --oauth and --type describe a remote server. Add --url URL.");
    }
    if (url != null && !variables.isEmpty()) {
      throw new ConfigException("--env is for -- COMMAND. Give a remote server a --header.");
    }
    if (url != null) {
      URI address = Remote.parseUrl(Variables.expandOption("--url", url, environment));
      return ServerConfig.bridged(
          Remote.of(
                  address,
                  wire,
                  headerMap(header -> Variables.expandOption("--header", header, environment)))
              .with(SignIn.ofOptions(oauth, environment)),
          era);
    }
    if (command == null) {
      return null;
    }
    if (command.isEmpty()) {
      throw new ConfigException("Nothing follows --. Put the server's command there.");
    }

    List<String> args = command.subList(1, command.size());
    return ServerConfig.bridged(new Target.Command(command.get(0), args, variableMap(), null), era);
  }

  boolean hasOauthOptions() {
    return !oauth.isEmpty();
  }

  /** The same server as an entry of {@code mcpServers}, with its variables not yet expanded. */
  Fields entry() {
    if (server() == null) {
      throw new ConfigException("Say what the server is, with -- COMMAND ARG... or --url URL.");
    }
    Fields entry =
        command != null
            ? Fields.of("command", command.get(0))
                .with("args", Json.arrayOfText(command.subList(1, command.size())))
                .with("env", Fields.ofText(variableMap()))
            : Fields.of("url", Objects.requireNonNull(url))
                .with("headers", Fields.ofText(headerMap(UnaryOperator.identity())));
    entry = oauth.isEmpty() ? entry : entry.with("oauth", Fields.ofText(oauth));
    entry = wire == Wire.AUTO ? entry : entry.with("type", wire.name().toLowerCase(Locale.ROOT));
    return era == Era.AUTO ? entry : entry.with("era", era.name().toLowerCase(Locale.ROOT));
  }

  private Map<String, String> variableMap() {
    Map<String, String> map = new LinkedHashMap<>();
    for (String variable : variables) {
      String[] parts = variable.split("=", 2);
      String value = parts.length == 2 ? parts[1] : environment.get(variable);
      if (value == null) {
        throw new ConfigException(
            "--env names " + variable + ", which is not set. Set it, or write NAME=VALUE.");
      }
      map.put(parts[0], value);
    }
    return map;
  }

  private Map<String, String> headerMap(UnaryOperator<String> expand) {
    Map<String, String> map = new LinkedHashMap<>();
    for (String header : headers) {
      String[] parts = expand.apply(header).split(":", 2);
      if (parts.length < 2) {
        throw new ConfigException("A --header has no colon. Write it as 'Name: value'.");
      }
      map.put(parts[0].strip(), Remote.checkHeader(parts[0].strip(), parts[1]));
    }
    return map;
  }
}
