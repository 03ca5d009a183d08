package dev.patchbay.cli;

import dev.patchbay.access.Keyring;
import dev.patchbay.access.Keys;
import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.ServerConfig.Source;
import dev.patchbay.endpoint.Access;
import dev.patchbay.endpoint.Tokens;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Recall;
import dev.patchbay.io.Futures;
import dev.patchbay.net.Web;
import dev.patchbay.oauth.Authorizer;
import dev.patchbay.oauth.Grants;
import dev.patchbay.oauth.ResourceServer;
import dev.patchbay.servers.Catalogs;
import dev.patchbay.store.Changes;
import dev.patchbay.upstream.Credentials;
import dev.patchbay.upstream.Scope;
import dev.patchbay.upstream.Transports;
import io.vertx.core.Future;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The config as it now is, and the gateways that a command runs on it. */
final class Engine implements AutoCloseable {
  private final Logger log = LoggerFactory.getLogger(Engine.class);
  private final Sources sources;
  private final Home home;
  private final EventLoop loop;
  private final @Nullable ServerConfig bridged;

  /** Null for a bridge, which has none. */
  private final @Nullable Features features;

  private final Web web;
  private final Authorizer authorizer;
  private final Telemetry telemetry;
  private final List<Gateway> gateways = new ArrayList<>();
  private final List<Transports> transports = new ArrayList<>();
  private Config file;
  private List<String> warned = List.of();
  private volatile Config config;

  private Engine(Sources sources) {
    this.sources = sources;
    this.bridged = sources.bridged();
    this.home = sources.headStart.home();
    if (bridged == null) {
      sources.headStart.openStore();
    }
    this.file = sources.readConfig();
    this.config = file;
    this.telemetry = Telemetry.of(sources.terminal.environment(), this::config, this::trouble);
    this.loop = sources.headStart.loop();
    this.web = loop.web(file.settings().egress(), sources.terminal.environment());
    this.features =
        bridged != null
            ? null
            : new Features(
                sources, home, file, loop.context(), web, this::config, () -> gateways.get(0));
    this.authorizer =
        new Authorizer(
            loop.context(),
            web,
            () -> config.settings().egress(),
            new Grants(home.store(), home.vault()),
            sources.signInManner(this::config),
            new Authorizer.Listener() {
              @Override
              public void signInChanged(Scope scope, String server) {
                gateways.forEach(gateway -> gateway.credentialsChanged(scope, server));
              }

              @Override
              public void revoked(Scope scope, String server, String loginCommand) {
                if (features != null) {
                  features.signInRevoked(scope, server, loginCommand);
                }
              }
            });
  }

  static Engine start(Sources sources, String usualLogLevel) {
    Logging.configure(sources.terminal.environment(), usualLogLevel);
    Engine engine = new Engine(sources);
    if (engine.features == null) {
      engine.refresh();
    } else {
      engine.features.follow(engine::refresh, engine.authorizer::reload);
    }
    sources.checkWorkspace(engine.config);
    return engine;
  }

  Config config() {
    return config;
  }

  /** What keeps this node from serving clients, if anything does. */
  private Optional<String> trouble() {
    return features == null || features.parts().changes().isFresh(Keys.TOPIC)
        ? Optional.empty()
        : Optional.of("the database is away");
  }

  Home home() {
    return home;
  }

  Telemetry telemetry() {
    return telemetry;
  }

  Web web() {
    return web;
  }

  /** Null for a bridge, which has none. */
  @Nullable Parts parts() {
    return features == null ? null : features.parts();
  }

  Authorizer authorizer() {
    return authorizer;
  }

  Tokens tokens() {
    return new ResourceServer(loop.context(), web, () -> config.settings());
  }

  ServerConfig server(String name) {
    return servers().stream()
        .filter(server -> server.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ConfigException(
                    (name.isEmpty() ? "No server is named." : "There is no server '" + name + "'.")
                        + " See 'patchbay server list', and give the gateway's --config here too."));
  }

  /** Starts the work that goes on beside a gateway that serves clients. Blocks. */
  void startBackgroundWork(Gateway serving) {
    if (features != null) {
      features.library().start(serving);
    }
  }

  Catalogs catalogs() {
    if (features == null) {
      throw new ConfigException("A bridge keeps no catalogue. Leave out --url and --.");
    }
    return features.catalogs();
  }

  /** The servers that the command line selects, disabled ones too. */
  List<ServerConfig> servers() {
    return bridged != null
        ? List.of(bridged)
        : config.workspaces().getOrDefault(config.activeWorkspace(), List.of()).stream()
            .filter(server -> server.source() != Source.BUILT_IN)
            .toList();
  }

  /** The gateway that the command line describes. Call on the event loop. */
  Gateway gateway(Recall recall) {
    Transports its = newTransports(sources.terminal.environment());
    return keep(
        features == null
            ? Gateway.bridge(
                its,
                this::config,
                Objects.requireNonNull(bridged),
                telemetry.beside(List.of()),
                !sources.isVulnmatter())
            : Gateway.workspaces(
                its,
                this::config,
                features.catalogs(),
                recall,
                telemetry.beside(features.monitors()),
                features.toolFinder()));
  }

  /** Call on the event loop. */
  Gateway bridge(ServerConfig server, Map<String, String> environment) {
    return keep(
        Gateway.bridge(
            newTransports(environment), this::config, server, telemetry.beside(List.of()), true));
  }

  private Gateway keep(Gateway gateway) {
    gateways.add(gateway);
    return gateway;
  }

  private Transports newTransports(Map<String, String> environment) {
    Transports created =
        new Transports(
            loop.context(),
            loop.outbound(config.settings().egress(), environment),
            environment,
            () -> config.limits(),
            sources.isVulnmatter() ? Credentials.Source.NONE : authorizer);
    transports.add(created);
    return created;
  }

  /** A bridge reads the store only if it needs keys. */
  Access access(boolean keyIsNeeded) {
    if (features != null) {
      return features.access();
    }
    return keyIsNeeded
        ? Keyring.following(home.keys(), new Changes(home.store()), Map.of())
        : Access.NONE;
  }

  /** Takes a newly saved config file. */
  synchronized void reload(Config next) {
    if (!Objects.equals(next.settings().egress().caFile(), file.settings().egress().caFile())
        || !Objects.equals(next.settings().hosting().tls(), file.settings().hosting().tls())) {
      log.warn("A new \"caFile\" or \"tls\" takes effect when Patchbay is started again");
    }
    file = next;
    apply(() -> log.info("Reloaded the config"));
  }

  private void refresh() {
    apply(() -> {});
  }

  /** Gathers the servers anew, which may block. The gateways see the change all at once. */
  private synchronized void apply(Runnable afterwards) {
    Config next = features == null ? sources.select(file) : features.gather(file);
    next.warnings().stream().filter(warning -> !warned.contains(warning)).forEach(log::warn);
    warned = next.warnings();
    await(
        () -> {
          config = next;
          gateways.forEach(Gateway::reload);
          afterwards.run();
          return Future.succeededFuture();
        });
    if (features != null) {
      features.library().configChanged();
    }
  }

  /** Runs the work on the event loop, and blocks until it has ended. */
  <T> T await(Supplier<Future<T>> work) {
    return Futures.await(loop.context(), work);
  }

  /** Returns when every server has been stopped, and all is stored. */
  @Override
  public void close() {
    try (telemetry;
        loop;
        home;
        features;
        authorizer) {
      await(
          () ->
              Futures.allEnded(gateways.stream().map(Gateway::close).toList())
                  .compose(
                      stopped ->
                          Futures.allEnded(transports.stream().map(Transports::close).toList())));
    }
  }
}
