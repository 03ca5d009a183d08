package dev.patchbay.clients;

import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The entry by which a client starts this Patchbay, whatever folder and PATH it does that with. */
public record GatewayEntry(String command, List<String> args, Map<String, String> env) {
  static final String NAME = "patchbay";

  /** For a machine of which nothing is known. */
  public static final GatewayEntry ON_PATH = new GatewayEntry(NAME, List.of(), Map.of());

  /** For the Patchbay that is running. The workspace is null to follow the active one. */
  public static GatewayEntry of(Path home, Path config, @Nullable String workspace)
      throws IOException {
    String launcher = System.getProperty("patchbay.launcher");
    if (launcher == null) {
      throw new ConfigException(
          "A client needs the launcher. Run this through patchbay, not java -jar.");
    }
    Path ownHome = home.normalize();
    Path ownConfig = config.toAbsolutePath().normalize();
    List<String> args = new ArrayList<>();
    if (!ownConfig.equals(ownHome.resolve("config.json"))) {
      args.addAll(List.of("--config", ownConfig.toString()));
    }
    if (workspace != null) {
      args.addAll(List.of("--workspace", workspace));
    }
    Map<String, String> env = new LinkedHashMap<>();
    env.put("JAVA_HOME", System.getProperty("java.home"));
    // An installed Patchbay never builds.
    if (System.getProperty("patchbay.installation") == null) {
      env.put("PATCHBAY_BUILD", "never");
    }
    // The account's home and not HOME, which a client may not pass on.
    if (!ownHome.equals(Path.of(System.getProperty("user.home"), ".patchbay"))) {
      env.put("PATCHBAY_HOME", ownHome.toString());
    }
    return new GatewayEntry(Path.of(launcher).toRealPath().toString(), args, env);
  }

  /** A whole file in the client's format, with this entry alone. JSON's strings suit all three. */
  public String asFileOf(ClientApp client) {
    String key = client.serversKey();
    return switch (client) {
      case CODEX ->
          """
          [%s.%s]
          command = %s
          args = %s
          env = { %s }
          """
              .formatted(key, NAME, Json.of(command), argList(), variables(" = "));
      case CONTINUE ->
          """
          %s:
            - name: %s
              command: %s
              args: %s
              env: { %s }
          """
              .formatted(key, NAME, Json.of(command), argList(), variables(": "));
      case GOOSE ->
          """
          %s:
            %s:
              name: %2$s
              type: stdio
              enabled: true
              cmd: %s
              args: %s
              envs: { %s }
          """
              .formatted(key, NAME, Json.of(command), argList(), variables(": "));
      default -> addTo("{}\n", client, Set.of());
    };
  }

  /** Changes a JSON file of the client: this entry in, the named ones out. */
  String addTo(String file, ClientApp client, Set<String> replaced) {
    JsonObjectText root = JsonObjectText.parse(file);
    JsonObjectText servers = root.object(client.serversKey()).without(replaced);
    JsonObjectText variables = servers.newChild().newChild();
    for (Map.Entry<String, String> variable : env.entrySet()) {
      variables = variables.with(variable.getKey(), Json.of(variable.getValue()).toString());
    }
    JsonObjectText entry = servers.newChild();
    if (client == ClientApp.VSCODE || client == ClientApp.CLAUDE_CODE) {
      entry = entry.with("type", "\"stdio\"");
    }
    entry =
        entry
            .with("command", Json.of(command).toString())
            .with("args", argList())
            .with("env", variables.text());
    return root.with(client.serversKey(), servers.with(NAME, entry.text()).text()).text();
  }

  private String argList() {
    return args.stream().map(Json::of).toList().toString();
  }

  private String variables(String separator) {
    return env.entrySet().stream()
        .map(variable -> variable.getKey() + separator + Json.of(variable.getValue()))
        .collect(Collectors.joining(", "));
  }
}
