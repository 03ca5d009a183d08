package dev.patchbay.e2e.clients;

import static dev.patchbay.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.config.Config;
import dev.patchbay.config.Limits;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Settings;
import dev.patchbay.servers.StoredServers;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A person with a home folder of their own, who runs Patchbay in a project's folder. */
final class User {
  final Path home;
  final Launch launch;

  User(Sandbox sandbox) {
    home = sandbox.newFolder();
    launch =
        sandbox
            .patchbay()
            .env("HOME", home.toString())
            .env("XDG_CONFIG_HOME", "")
            .env("CODEX_HOME", "");
  }

  /** Single quotes stand for double ones. An absolute name is taken as it is. */
  Path write(String file, String text) {
    return Sandbox.write(home.resolve(file), text.replace('\'', '"'));
  }

  Path servers(String file, String entries) {
    return write(file, "{'mcpServers': {" + entries + "}}");
  }

  String inProject(String file) {
    return launch.folder().resolve(file).toString();
  }

  Child.Exit succeed(String... command) {
    Child.Exit exit = launch.run(command);
    assertThat(exit.code()).as(exit.stderr()).isZero();
    return exit;
  }

  /** Imports, and gives each line of the report as "action entry server". */
  List<String> importing(String... arguments) {
    String[] command =
        Stream.concat(Stream.of("import", "--json"), Stream.of(arguments)).toArray(String[]::new);
    return steps(succeed(command));
  }

  static List<String> steps(Child.Exit exit) {
    return parse(exit.stdout())
        .valueStream()
        .map(step -> Stream.of("action", "entry", "server").map(key -> step.get(key).asText()))
        .map(words -> words.collect(Collectors.joining(" ")).strip())
        .toList();
  }

  /** The stored servers, as a gateway with no environment reads them. */
  Map<String, ServerConfig> stored() {
    try (Store store = new Store(launch.home())) {
      Config none = Config.empty(Settings.defaults(Limits.BRIDGE));
      return new StoredServers(store, new Vault(launch.home()))
          .addTo(none, Map.of()).workspaces().get("default").stream()
              .collect(Collectors.toMap(ServerConfig::name, server -> server));
    }
  }
}
