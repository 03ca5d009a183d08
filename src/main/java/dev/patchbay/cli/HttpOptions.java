package dev.patchbay.cli;

import dev.patchbay.config.ConfigException;
import dev.patchbay.endpoint.Endpoint;
import dev.patchbay.endpoint.HttpEndpoint;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.RpcException;
import io.netty.util.NetUtil;
import io.vertx.core.Future;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import picocli.CommandLine.Option;

/** The options of the HTTP endpoint, and its opening. */
final class HttpOptions {
  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The HTTP port; 0 picks a free one. Default: 12006.")
  private int port = 12006;

  @Option(
      names = "--host",
      paramLabel = "ADDR",
      description = "The loopback address to bind. Default: 127.0.0.1.")
  private String host = "127.0.0.1";

  @Option(names = "--stateless", description = "Give legacy HTTP clients no sessions.")
  private boolean stateless;

  @Option(names = "--require-api-auth", hidden = true)
  private boolean requireKeys;

  int serve(Sources sources) {
    InetSocketAddress address = address();
    return Service.run(sources, gateway -> listen(gateway, sources.workspace(), address));
  }

  private InetSocketAddress address() {
    if (requireKeys) {
      throw new ConfigException(
          "--require-api-auth needs keys, which this version does not have. Leave it out.");
    }
    if (port < 0 || port > 65535) {
      throw new ConfigException("--port is " + port + ". Use a number from 0 to 65535.");
    }
    try {
      InetAddress address = InetAddress.getByName(host);
      if (!address.isLoopbackAddress()) {
        throw new ConfigException(
            "--host "
                + host
                + " reaches beyond loopback, where clients would need keys, which this"
                + " version does not have. Use 127.0.0.1.");
      }
      return new InetSocketAddress(address, port);
    } catch (UnknownHostException e) {
      throw new ConfigException("--host " + host + " is not a known address. Use 127.0.0.1.");
    }
  }

  private Future<Endpoint> listen(Gateway gateway, String workspace, InetSocketAddress address) {
    HttpEndpoint endpoint = new HttpEndpoint(gateway, workspace, stateless);
    String ip = NetUtil.toAddressString(address.getAddress());
    return endpoint
        .listen(address)
        .recover(failure -> Future.failedFuture(cannotListen(failure)))
        .map(
            actualPort -> {
              String authority = NetUtil.toSocketAddressString(ip, actualPort);
              System.err.println("Patchbay is listening on http://" + authority + "/mcp");
              return endpoint;
            });
  }

  private RpcException cannotListen(Throwable failure) {
    return RpcException.internal(
        "cannot listen on port "
            + port
            + " ("
            + failure.getMessage()
            + "). Choose another with --port.");
  }
}
