package dev.patchbay.plugin;

import dev.patchbay.config.Config;
import dev.patchbay.config.PluginConfig.Setup;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerConfig.Timeouts;
import dev.patchbay.net.Web;
import dev.patchbay.upstream.Commands;
import io.vertx.core.Context;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Makes a server of each of a config's plugins. Nothing is loaded until that server starts. */
public final class Plugins {
  private final Web web;
  private final Path home;
  private final Commands commands;

  public Plugins(Context loop, Web web, Path home, Map<String, String> environment) {
    this.web = web;
    this.home = home;
    this.commands = new Commands(loop, environment);
  }

  public List<ServerConfig> serversOf(Config config) {
    return config.plugins().stream().map(plugin -> runnable(plugin.server(), config)).toList();
  }

  private ServerConfig runnable(ServerConfig server, Config config) {
    if (!(server.target() instanceof Setup setup)) {
      return server;
    }
    return switch (setup.kind()) {
      case SCRIPT -> server.with(NodeHost.commandFor(setup));
      case JAR -> server.with(new JarServer(setup));
      case BUILT_IN -> builtIn(server, setup, config);
    };
  }

  private ServerConfig builtIn(ServerConfig server, Setup setup, Config config) {
    // These keep a time limit for each tool, which the gateway's must not cut short.
    ServerConfig selfTimed = server.with(Timeouts.DEFAULT.withQuiet(Timeouts.DEFAULT.ceiling()));
    return switch (setup.moduleName()) {
      case "shell" -> selfTimed.with(new BuiltInServer(setup, new ShellPlugin(commands)));
      case "http" ->
          selfTimed.with(new BuiltInServer(setup, new HttpPlugin(web, config.settings().egress())));
      case "filesystem" ->
          server.with(
              new BuiltInServer(
                  setup, new FilesystemPlugin(OwnFiles.of(config, setup.folder(), home))));
      default -> server.with(new BuiltInServer(setup, new UtilsPlugin()));
    };
  }
}
