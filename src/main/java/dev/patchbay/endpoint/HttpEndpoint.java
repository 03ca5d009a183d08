package dev.patchbay.endpoint;

import dev.patchbay.config.Hosting;
import dev.patchbay.endpoint.Arrival.Way;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.RpcException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.SocketAddress;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The HTTP server and its few routes. */
public final class HttpEndpoint implements Endpoint {
  private static final int MAX_HEADER_BYTES = 8192;

  /** Enough of a stranger's request to find the id that its refusal should carry. */
  private static final int MAX_STRANGER_BYTES = 64 * 1024;

  private static final Pattern WORKSPACE_PATH =
      Pattern.compile("/w/((?:[^/%]|%\\p{XDigit}{2}){1,256})/mcp/?");

  private static final Pattern OWN_PATH =
      Pattern.compile("/(mcp/|sse|messages|health|cluster/.*|w/.*|\\.well-known/.*)");

  private final Gateway gateway;
  private final Door door;
  private final Admission admission;
  private final Inbox inbox;
  private final Sessions sessions;
  private final OpenReplies replies;
  private final Gatekeeper gatekeeper;
  private final Sites sites;
  private final StreamableHttp streamable;
  private final HttpSse sse;
  private final Courier courier;
  private final Errands errands;
  private final HttpServer server;

  public HttpEndpoint(Gateway gateway, Door door, List<Site> sites) {
    this.gateway = gateway;
    this.door = door;
    this.admission = new Admission(gateway, door);
    this.inbox = new Inbox(gateway, door.nodes());
    this.courier = new Courier(gateway.vertx(), door.nodes());
    this.sessions =
        new Sessions(
            new Replica.Surroundings(gateway, door.sessions(), arriving(Way.BALANCED)), admission);
    this.replies = new OpenReplies(gateway, admission, this::challenge);
    this.gatekeeper = new Gatekeeper(gateway, door);
    this.sites = new Sites(sites, gatekeeper, admission, replies.buffers);
    this.streamable = new StreamableHttp(arriving(Way.BALANCED), sessions, door.stateless());
    this.sse = new HttpSse(arriving(Way.PINNED), sessions, replies.buffers);
    this.errands =
        new Errands(
            gateway,
            door.nodes(),
            sessions,
            new StreamableHttp(arriving(Way.FORWARDED), sessions, door.stateless()),
            sse);
    gateway.placeOwnCalls(new OwnCalls(arriving(Way.BALANCED)));
    this.server =
        gateway
            .vertx()
            .createHttpServer(options(gateway.config().settings().hosting().tls()))
            .requestHandler(this::handle)
            .invalidRequestHandler(this::refuseMalformed)
            .exceptionHandler(
                e -> LoggerFactory.getLogger(getClass()).debug("Connection failed", e));
  }

  private Arrival arriving(Way way) {
    return new Arrival(way, courier, inbox);
  }

  private static HttpServerOptions options(Hosting.@Nullable Tls tls) {
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false)
            .setAcceptBacklog(4096)
            .setMaxHeaderSize(MAX_HEADER_BYTES)
            .setMaxChunkSize(64 * 1024);
    return tls == null
        ? options
        : options
            .setSsl(true)
            .setKeyCertOptions(
                new PemKeyCertOptions()
                    .setCertPath(tls.certFile().toString())
                    .setKeyPath(tls.keyFile().toString()));
  }

  /** Starts the servers once the port is ours, and gives that port. */
  public Future<Integer> listen() {
    return server
        .listen(SocketAddress.inetSocketAddress(door.address()))
        .onSuccess(listening -> gateway.start(null))
        .map(HttpServer::actualPort)
        .compose(port -> join(port).map(port));
  }

  /** The others are to know this node before a client shows them an id that names it. */
  private Future<?> join(int port) {
    return door.nodes()
        .join(port)
        .compose(joined -> courier.askAll(Errand.MEET.with(Fields.EMPTY)));
  }

  private void handle(HttpServerRequest request) {
    Site site = isOwnPath(request.path()) ? null : sites.serving(request.path());
    if (site != null && gatekeeper.acceptsHost(request)) {
      site.handle(request, sites);
      return;
    }

    HttpReply reply = new HttpReply(request, replies);
    try {
      // Its key shows who sent it, by whatever name this node was reached.
      if (request.path().equals(Cluster.PATH)) {
        errands.receive(request, reply);
        return;
      }
      gatekeeper.checkAddress(request, reply);
      if (request.path().equals("/health")) {
        reply.finish(health(), 200);
      } else if (request.method().equals(HttpMethod.OPTIONS)) {
        reply.endEmpty(204);
      } else if (request.path().startsWith("/.well-known/")) {
        reply.finish(
            door.tokens()
                .document(request.path(), gatekeeper.baseUrl(request))
                .orElseThrow(HttpEndpoint::nothingHere),
            200);
      } else {
        admit(request, reply);
      }
    } catch (RuntimeException e) {
      reply.fail(null, e);
    }
  }

  private static boolean isOwnPath(String path) {
    return path.equals("/mcp") || OWN_PATH.matcher(path).matches();
  }

  private void admit(HttpServerRequest request, HttpReply reply) {
    Future<Identity> admitted =
        admission.admit(
            request.headers(), workspaceIn(request.path()), () -> gatekeeper.baseUrl(request));
    if (admitted.succeeded()) {
      route(request, admitted.result(), reply);
      return;
    }
    request.pause();
    admitted
        .onFailure(refusal -> turnAway(request, refusal, reply))
        .onSuccess(
            client -> {
              try {
                route(request, client, reply);
              } catch (RuntimeException e) {
                reply.fail(null, e);
              }
            })
        .onComplete(decided -> request.resume());
  }

  private static void turnAway(HttpServerRequest request, Throwable refusal, HttpReply reply) {
    RequestBody.read(
        request,
        reply,
        MAX_STRANGER_BYTES,
        json -> reply.fail(Message.idOf(json), refusal),
        unreadable -> reply.fail(null, refusal));
  }

  private void route(HttpServerRequest request, Identity client, HttpReply reply) {
    reply.belongsTo(client);
    String path = request.path();
    if (path.equals("/mcp") || path.equals("/mcp/") || workspaceIn(path) != null) {
      mcp(request, client, reply);
    } else if (path.equals("/sse")) {
      require(HttpMethod.GET, request.method(), reply);
      sse.open(client, reply);
    } else if (path.equals(HttpSse.MESSAGES_PATH)) {
      readPost(
          request,
          client,
          reply,
          json -> sse.post(json, client, request.getParam(HttpSse.SESSION_PARAM), reply));
    } else {
      throw nothingHere();
    }
  }

  private static @Nullable String workspaceIn(String path) {
    Matcher workspace = path.startsWith("/w/") ? WORKSPACE_PATH.matcher(path) : null;
    return workspace != null && workspace.matches()
        ? QueryStringDecoder.decodeComponent(workspace.group(1))
        : null;
  }

  private static RpcException nothingHere() {
    return RpcException.invalidRequest("There is nothing here. The MCP endpoint is /mcp.")
        .status(404);
  }

  private void mcp(HttpServerRequest request, Identity client, HttpReply reply) {
    HttpMethod method = request.method();
    if (method.equals(HttpMethod.GET)) {
      streamable.get(client, request.headers(), reply);
    } else if (method.equals(HttpMethod.DELETE)) {
      streamable.delete(client, request.headers(), reply);
    } else {
      readPost(
          request, client, reply, json -> streamable.post(json, client, request.headers(), reply));
    }
  }

  /** What is too large to be a request for a list needs a key. */
  private void readPost(
      HttpServerRequest request, Identity client, HttpReply reply, Consumer<Json> onJson) {
    require(HttpMethod.POST, request.method(), reply);
    if (client.isPublic()) {
      RequestBody.read(
          request,
          reply,
          MAX_STRANGER_BYTES,
          onJson,
          unreadable -> reply.fail(null, Admission.keyNeeded()));
    } else {
      RequestBody.read(
          request,
          reply,
          gateway.limits().maxMessageBytes(),
          onJson,
          refusal -> reply.fail(null, refusal));
    }
  }

  private static void require(HttpMethod wanted, HttpMethod actual, HttpReply reply) {
    if (!actual.equals(wanted)) {
      reply.header(HttpHeaders.ALLOW, wanted.name());
      throw RpcException.invalidRequest(actual + " is not served here. Use " + wanted + ".")
          .status(405);
    }
  }

  private String challenge(HttpServerRequest request) {
    return door.tokens()
        .challenge(
            gatekeeper.baseUrl(request),
            request.path(),
            request.headers().contains(HttpHeaders.AUTHORIZATION));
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
    sites.all().forEach(Site::windDown);
    inbox.windDown();
  }

  @Override
  public Future<Void> close() {
    List<Future<Void>> ending =
        List.of(door.nodes().leave(), sessions.letGo(), courier.delivered());
    return Futures.allEnded(ending)
        .compose(ended -> replies.buffers.flushed())
        .compose(sent -> server.shutdown(1, TimeUnit.SECONDS));
  }
}
