package dev.patchbay.cli;

import dev.patchbay.cluster.NodeAddress;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Hosting;
import dev.patchbay.endpoint.Door;
import dev.patchbay.endpoint.Endpoint;
import dev.patchbay.endpoint.HttpEndpoint;
import dev.patchbay.io.StreamPipes;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.StoreException;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the HTTP endpoint, and its opening. */
final class HttpOptions {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The HTTP port; 0 picks a free one. Default: 12006.")
  private @Nullable String port;

  @Option(
      names = "--host",
      paramLabel = "ADDR",
      description =
          "The address to bind. Beyond loopback, clients need keys. Default: $PATCHBAY_HOST, or 127.0.0.1.")
  private @Nullable String host;

  @Option(names = "--stateless", description = "Give legacy HTTP clients no sessions.")
  private boolean stateless;

  @Option(
      names = "--require-api-auth",
      description = "Have clients on this machine send a key too.")
  private boolean requireKeys;

  @Option(
      names = "--public-listing",
      description = "Show the active workspace's lists to clients with no key.")
  private boolean publicListing;

  @Option(
      names = "--node-url",
      paramLabel = "URL",
      description =
          "Where the other nodes of a cluster reach this one. Default: $PATCHBAY_NODE_URL, or its own address.")
  private @Nullable String nodeUrl;

  int serve(Sources sources) {
    InetAddress address =
        address(
            Optional.ofNullable(host)
                .or(() -> sources.hosted.proxyVariable("BIND_HOST"))
                .or(() -> variable(sources, "PATCHBAY_HOST"))
                .orElse("127.0.0.1"));
    Optional<Integer> namedPort =
        Optional.ofNullable(port)
            .or(() -> sources.hosted.proxyVariable("PORT"))
            .map(HttpOptions::port);
    URI ownUrl =
        Optional.ofNullable(nodeUrl)
            .or(() -> variable(sources, "PATCHBAY_NODE_URL"))
            .map(NodeAddress::parse)
            .orElse(null);
    return Service.run(
        sources,
        engine -> {
          Hosting hosting = engine.config().settings().hosting();
          boolean requiresKey =
              requireKeys || !address.isLoopbackAddress() || hosting.publicUrl() != null;
          Door door =
              new Door(
                  new InetSocketAddress(address, namedPort.orElse(hosting.port())),
                  stateless,
                  requiresKey,
                  publicListing,
                  engine.access(requiresKey || hosting.identityProvider() != null),
                  engine.tokens(),
                  ClusterWiring.nodes(
                      sources, engine, new NodeAddress(ownUrl, address, hosting.tls() != null)),
                  ClusterWiring.sessions(engine));
          if (requiresKey
              && !door.access().hasCredentials()
              && !sources.hosted.isInUse()
              && hosting.identityProvider() == null) {
            System.err.println(
                "Clients need a key, and there is none yet. Make one with 'patchbay key create'.");
          }
          return gateway ->
              listen(
                  new HttpEndpoint(gateway, door, HttpSites.all(sources, engine, gateway, door)),
                  door,
                  hosting.tls() == null ? "http" : "https",
                  url ->
                      StreamPipes.daemon("announce", () -> ConsoleWiring.announce(engine, url))
                          .start());
        });
  }

  private static Optional<String> variable(Sources sources, String name) {
    return Optional.ofNullable(sources.terminal.environment().get(name))
        .filter(value -> !value.isBlank());
  }

  private static int port(String text) {
    if (!text.matches("\\d{1,5}") || Integer.parseInt(text) > 65535) {
      throw new ConfigException("--port is " + text + ". Use a number from 0 to 65535.");
    }
    return Integer.parseInt(text);
  }

  private static InetAddress address(String name) {
    try {
      return InetAddress.getByName(name);
    } catch (UnknownHostException e) {
      throw new ConfigException(
          "--host " + name + " is not a known address. Use 127.0.0.1, or 0.0.0.0 for all.");
    }
  }

  private static Future<Endpoint> listen(
      HttpEndpoint endpoint, Door door, String scheme, Consumer<String> onOpen) {
    String ip = NetUtil.toAddressString(door.address().getAddress());
    return endpoint
        .listen()
        .recover(failure -> Future.failedFuture(cannotListen(door, failure)))
        .map(
            actualPort -> {
              String url = scheme + "://" + NetUtil.toSocketAddressString(ip, actualPort);
              System.err.println("Patchbay is listening on " + url + "/mcp");
              onOpen.accept(url);
              return endpoint;
            });
  }

  private static RuntimeException cannotListen(Door door, Throwable failure) {
    if (failure instanceof StoreException || failure instanceof ConfigException) {
      return (RuntimeException) failure; // It listens, but cannot join its cluster.
    }
    return failure instanceof IOException
        ? RpcException.internal(
            "cannot listen on port "
                + door.address().getPort()
                + " ("
                + failure.getMessage()
                + "). Choose another with --port.")
        : new ConfigException(
            "\"tls\" cannot be used ("
                + failure.getMessage()
                + "). Name a PEM certificate chain, and its key with no password.");
  }
}
