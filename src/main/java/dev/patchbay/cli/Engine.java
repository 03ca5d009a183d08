package dev.patchbay.cli;

import dev.patchbay.config.Config;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Futures;
import dev.patchbay.net.Outbound;
import dev.patchbay.net.Web;
import dev.patchbay.plugin.Plugins;
import dev.patchbay.protocol.Profile;
import dev.patchbay.upstream.Transports;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The event loop, and the gateways that a command runs on it. */
final class Engine implements AutoCloseable {
  private final Logger log = LoggerFactory.getLogger(Engine.class);
  private final Sources sources;
  private final @Nullable ServerConfig bridged;
  private final Vertx vertx;
  private final Context loop;
  private final List<Gateway> gateways = new ArrayList<>();
  private final List<Transports> transports = new ArrayList<>();
  private final Plugins plugins;
  private Config config;

  private Engine(Sources sources) {
    this.sources = sources;
    this.bridged = sources.bridge.server();
    Config file = sources.readConfig();
    file.requireWorkspace(sources.workspace());
    this.vertx = newVertx();
    this.loop = vertx.getOrCreateContext();
    this.plugins =
        new Plugins(
            new Web(
                loop,
                new Outbound(
                    vertx, sources.terminal.environment(), file.settings().egress().caFile()),
                "patchbay/" + Profile.PATCHBAY_VERSION),
            sources.terminal.home(),
            sources.terminal.environment());
    this.config = file.plus(Config.DEFAULT_WORKSPACE, plugins.serversOf(file));
    config.warnings().forEach(log::warn);
  }

  static Engine start(Sources sources, String usualLogLevel) {
    Logging.configure(sources.terminal.environment(), usualLogLevel);
    return new Engine(sources);
  }

  private static Vertx newVertx() {
    System.setProperty(
        "vertx.logger-delegate-factory-class-name",
        "io.vertx.core.logging.SLF4JLogDelegateFactory");
    // Names are resolved by the system, off the event loop; see Origin.
    System.setProperty("vertx.disableDnsResolver", "true");
    System.setProperty("io.netty.allocator.type", "pooled");
    System.setProperty("vertx.disableContextTimings", "true");
    System.setProperty("vertx.disableMetrics", "true");
    System.setProperty("vertx.disableWebsockets", "true");
    return Vertx.vertx(
        new VertxOptions()
            .setEventLoopPoolSize(1)
            .setPreferNativeTransport(true)
            .setUseDaemonThread(true)
            .setFileSystemOptions(
                new FileSystemOptions()
                    .setClassPathResolvingEnabled(false)
                    .setFileCachingEnabled(false)));
  }

  Vertx vertx() {
    return vertx;
  }

  /** The servers that the command line selects. */
  List<ServerConfig> servers() {
    return bridged == null ? config.servers(sources.workspace()) : List.of(bridged);
  }

  Config config() {
    return config;
  }

  /** The gateway that the command line describes. */
  Gateway gateway() {
    return bridged != null
        ? bridge(bridged, sources.terminal.environment())
        : keep(
            Gateway.workspace(
                newTransports(sources.terminal.environment()), this::config, sources.workspace()));
  }

  Gateway bridge(ServerConfig server, Map<String, String> environment) {
    return keep(Gateway.bridge(newTransports(environment), this::config, server));
  }

  private Gateway keep(Gateway gateway) {
    gateways.add(gateway);
    return gateway;
  }

  private Transports newTransports(Map<String, String> environment) {
    Outbound outbound = new Outbound(vertx, environment, config.settings().egress().caFile());
    Transports created = new Transports(loop, outbound, environment, () -> config.limits());
    transports.add(created);
    return created;
  }

  /** May be called from any thread. */
  void reload(Config next) {
    loop.runOnContext(
        now -> {
          next.warnings().forEach(log::warn);
          if (!Objects.equals(
              next.settings().egress().caFile(), config.settings().egress().caFile())) {
            log.warn("A new \"caFile\" takes effect when Patchbay is started again");
          }
          config = next.plus(Config.DEFAULT_WORKSPACE, plugins.serversOf(next));
          gateways.forEach(Gateway::reload);
          log.info("Reloaded the config");
        });
  }

  /** Runs the work on the event loop, and blocks until it has ended. */
  <T> T await(Supplier<Future<T>> work) {
    CompletableFuture<T> outcome = new CompletableFuture<>();
    loop.runOnContext(
        now ->
            Futures.attempt(work)
                .onSuccess(outcome::complete)
                .onFailure(outcome::completeExceptionally));
    try {
      return outcome.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Returns when every server has been stopped. */
  @Override
  public void close() {
    await(
        () ->
            Futures.allEnded(gateways.stream().map(Gateway::close).toList())
                .compose(
                    stopped ->
                        Futures.allEnded(transports.stream().map(Transports::close).toList())));
    vertx.close().await();
  }
}
