package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import io.netty.handler.codec.TooLongFrameException;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** The HTTP server and its few routes. */
public final class HttpEndpoint implements Endpoint {
  private static final int MAX_HEADER_BYTES = 8192;

  private final Gateway gateway;
  private final String workspacePath;
  private final Inbox inbox;
  private final Sessions sessions;
  private final OpenReplies replies;
  private final Gatekeeper gatekeeper;
  private final StreamableHttp streamable;
  private final HttpSse sse;
  private final HttpServer server;

  public HttpEndpoint(Gateway gateway, String workspace, boolean stateless) {
    this.gateway = gateway;
    this.workspacePath = "/w/" + workspace + "/mcp";
    this.inbox = new Inbox(gateway);
    this.sessions = new Sessions(gateway);
    this.replies = new OpenReplies(gateway);
    this.gatekeeper = new Gatekeeper(gateway);
    this.streamable = new StreamableHttp(inbox, sessions, stateless);
    this.sse = new HttpSse(inbox, sessions, replies.buffers);
    this.server =
        gateway
            .vertx()
            .createHttpServer(
                new HttpServerOptions()
                    .setHttp2ClearTextEnabled(false)
                    .setPerFrameWebSocketCompressionSupported(false)
                    .setPerMessageWebSocketCompressionSupported(false)
                    .setAcceptBacklog(4096)
                    .setMaxHeaderSize(MAX_HEADER_BYTES)
                    .setMaxChunkSize(64 * 1024))
            .requestHandler(this::handle)
            .invalidRequestHandler(this::refuseMalformed)
            .exceptionHandler(
                e -> LoggerFactory.getLogger(getClass()).debug("Connection failed", e));
  }

  /** Starts the servers once the port is ours, and gives that port. */
  public Future<Integer> listen(InetSocketAddress address) {
    return server
        .listen(SocketAddress.inetSocketAddress(address))
        .onSuccess(listening -> gateway.start(null))
        .map(HttpServer::actualPort);
  }

  private void handle(HttpServerRequest request) {
    HttpReply reply = new HttpReply(request, replies);
    try {
      gatekeeper.checkAddress(request, reply);
      route(request, reply);
    } catch (RuntimeException e) {
      reply.fail(null, e);
    }
  }

  private void route(HttpServerRequest request, HttpReply reply) {
    String path = request.path();
    HttpMethod method = request.method();
    if (path.equals("/health")) {
      reply.finish(health(), 200);
      return;
    }
    gatekeeper.checkNotForwarded(request.headers());
    if (method.equals(HttpMethod.OPTIONS)) {
      reply.endEmpty(204);
    } else if (path.equals("/mcp") || path.equals("/mcp/") || path.equals(workspacePath)) {
      mcp(request, reply);
    } else if (path.equals("/sse")) {
      require(HttpMethod.GET, method, reply);
      sse.open(reply);
    } else if (path.equals(HttpSse.MESSAGES_PATH)) {
      require(HttpMethod.POST, method, reply);
      readBody(
          request, reply, json -> sse.post(json, request.getParam(HttpSse.SESSION_PARAM), reply));
    } else if (path.startsWith("/w/")) {
      throw Gatekeeper.forbidden("Only the active workspace is served, at " + workspacePath + ".");
    } else {
      throw RpcException.invalidRequest("There is nothing here. The MCP endpoint is /mcp.")
          .status(404);
    }
  }

  private void mcp(HttpServerRequest request, HttpReply reply) {
    HttpMethod method = request.method();
    if (method.equals(HttpMethod.GET)) {
      streamable.get(request.headers(), reply);
    } else if (method.equals(HttpMethod.DELETE)) {
      streamable.delete(request.headers(), reply);
    } else {
      require(HttpMethod.POST, method, reply);
      readBody(request, reply, json -> streamable.post(json, request.headers(), reply));
    }
  }

  private void readBody(HttpServerRequest request, HttpReply reply, Consumer<Json> onJson) {
    RequestBody.read(request, reply, gateway.limits().maxMessageBytes(), onJson);
  }

  private static void require(HttpMethod wanted, HttpMethod actual, HttpReply reply) {
    if (!actual.equals(wanted)) {
      reply.header(HttpHeaders.ALLOW, wanted.name());
      throw RpcException.invalidRequest(actual + " is not served here. Use " + wanted + ".")
          .status(405);
    }
  }

  private Json health() {
    return Fields.of("status", "ok")
        .with("transport", "streamable-http")
        .with("sessions", sessions.count());
  }

  private void refuseMalformed(HttpServerRequest request) {
    RpcException refusal =
        request.decoderResult().cause() instanceof TooLongFrameException
            ? RpcException.invalidRequest(
                    "The request's headers are larger than the limit of "
                        + MAX_HEADER_BYTES
                        + " bytes.")
                .status(431)
            : RpcException.invalidRequest("The request is not valid HTTP.");
    new HttpReply(request, replies)
        .header(HttpHeaders.CONNECTION, HttpHeaders.CLOSE)
        .fail(null, refusal);
    request.connection().close();
  }

  @Override
  public Future<Void> finished() {
    return Promise.<Void>promise().future();
  }

  @Override
  public void windDown() {
    inbox.windDown();
  }

  @Override
  public Future<Void> close() {
    sessions.endAll();
    return replies.buffers.flushed().compose(sent -> server.shutdown(1, TimeUnit.SECONDS));
  }
}
