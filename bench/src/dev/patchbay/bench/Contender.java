package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The gateways that are compared: what each can do, and its fastest configuration. */
enum Contender {
  PATCHBAY,
  SUPERGATEWAY,
  MCP_PROXY,
  NGINX;

  private static final String NGINX_CONFIG =
      """
      daemon off;
      user root; # counts only for root, where some builds would look for a group that is not there
      worker_processes auto;
      pid nginx.pid;
      events { worker_connections 1024; }
      http {
        access_log off;
        keepalive_requests 1000000000;
        client_body_temp_path temp;
        proxy_temp_path temp;
        fastcgi_temp_path temp;
        scgi_temp_path temp;
        uwsgi_temp_path temp;
        upstream mock {
          server %1$s:%3$d;
          keepalive 64;
          keepalive_requests 1000000000;
        }
        server {
          listen %1$s:%2$d reuseport;
          location / {
            proxy_pass http://mock;
            proxy_http_version 1.1;
            proxy_set_header Connection "";
            proxy_buffers 16 64k;
            proxy_max_temp_file_size 0;
          }
        }
      }
      """;

  /** Whether this is an MCP gateway to beat, as opposed to Patchbay or the plain proxy. */
  boolean isPeer() {
    return this == SUPERGATEWAY || this == MCP_PROXY;
  }

  boolean serves(Route route) {
    Side client = route.client();
    Side server = route.server();
    return switch (this) {
      case PATCHBAY -> true;
      case SUPERGATEWAY ->
          !route.bridgesEras() && (client.isHttp() ? !server.isHttp() : server == Side.HTTP_LEGACY);
      case MCP_PROXY -> client.isHttp() && !server.isHttp();
      case NGINX -> client.isHttp() && client == server;
    };
  }

  /** The peers are faster if all connections share one session. Patchbay gets one for each. */
  boolean sharesSession() {
    return isPeer();
  }

  String prefix(Mock server) {
    return this == PATCHBAY ? Patchbay.prefix(server) : "";
  }

  ProcessBuilder command(Path folder, Side client, int port, Mock server) throws IOException {
    return switch (this) {
      case PATCHBAY -> Patchbay.command(folder, client.transport, port, List.of(server));
      case SUPERGATEWAY -> supergateway(port, server);
      case MCP_PROXY -> mcpProxy(client.era, port, server);
      case NGINX -> {
        String config = NGINX_CONFIG.formatted(Loopback.HOST, port, server.port());
        Files.writeString(folder.resolve("nginx.conf"), config);
        yield new ProcessBuilder("nginx", "-p", folder + "/", "-c", "nginx.conf", "-e", "stderr");
      }
    };
  }

  /** Asking Patchbay also makes its launcher build it, well before anything is timed. */
  String version() throws IOException {
    return switch (this) {
      case PATCHBAY -> Child.output(Patchbay.LAUNCHER, "--version").replaceAll("(?s).*\\s", "");
      case SUPERGATEWAY, MCP_PROXY ->
          Json.of(Files.readString(Path.of(installed("package.json")))).get("version").string()
              + " on Node "
              + Child.output("node", "-p", "process.versions.node");
      case NGINX -> Child.output("nginx", "-v").replaceAll(".*/", "");
    };
  }

  private ProcessBuilder supergateway(int port, Mock server) {
    String script = installed("dist/index.js");
    if (server.isHttp()) {
      return node(script + " --logLevel none --streamableHttp", List.of(server.url()));
    }
    return node(
        "--import ./bench/loopback.mjs %s --logLevel none --port %d".formatted(script, port)
            + " --outputTransport streamableHttp --stateful --stdio",
        List.of(server.shellCommand()));
  }

  /** Each of the event store, stateless mode and unused support for modern clients slows it. */
  private ProcessBuilder mcpProxy(Era client, int port, Mock server) {
    return node(
        "%s --host %s --port %d --server stream --no-eventStore %s --upstreamProtocol %s --"
            .formatted(
                installed("dist/bin/mcp-proxy.mjs"),
                Loopback.HOST,
                port,
                client == Era.MODERN ? "--modern" : "--no-modern",
                Options.spelling(server.era())),
        server.command());
  }

  private static ProcessBuilder node(String words, List<String> verbatim) {
    ProcessBuilder node = new ProcessBuilder(("node " + words).split(" ", -1));
    node.command().addAll(verbatim);
    node.environment().put("NODE_ENV", "production");
    return node;
  }

  private String installed(String file) {
    return "bench/node_modules/" + this + "/" + file;
  }

  @Override
  public String toString() {
    return this == PATCHBAY ? "Patchbay" : Options.spelling(this);
  }
}
