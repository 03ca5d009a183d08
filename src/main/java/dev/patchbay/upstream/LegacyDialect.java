package dev.patchbay.upstream;

import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import io.vertx.core.Future;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Speaks to a server of 2024-11-05 to 2025-11-25, where the connection holds the client's state.
 */
final class LegacyDialect implements Dialect {
  /** Whatever some caller may be able to do. Not roots: a server changes its reach by them. */
  private static final Fields SHARED_CAPABILITIES =
      Json.parse(
              "{\"elicitation\":{\"form\":{},\"url\":{}},\"sampling\":{\"tools\":{}},\"extensions\":"
                  + "{\"io.modelcontextprotocol/ui\":{\"mimeTypes\":[\"text/html;profile=mcp-app\"]}}}")
          .fields();

  private static final List<String> KNOWN_MEMBERS =
      List.of("protocolVersion", "serverInfo", "capabilities", "instructions");

  private static final long SET_LEVEL_MILLIS = 1000;

  private final Connection connection;
  private final Profile profile;
  private @Nullable LogLevel logLevel;
  private Future<Void> logLevelSet = Future.succeededFuture();

  private LegacyDialect(Connection connection, Profile profile) {
    this.connection = connection;
    this.profile = profile;
  }

  static Message initialize(@Nullable Session owner) {
    String revision = Revision.NEWEST_LEGACY;
    Fields capabilities = SHARED_CAPABILITIES;
    if (owner != null && Revision.isModern(owner.revision())) {
      // A modern client may declare more with each request than it did with its first.
      capabilities = capabilities.withDefaults(owner.capabilities());
    } else if (owner != null) {
      revision = owner.revision();
      capabilities = owner.capabilities();
    }
    return Message.request(
        Method.INITIALIZE,
        Fields.of("protocolVersion", revision)
            .with("capabilities", capabilities)
            .with("clientInfo", owner == null ? Profile.PATCHBAY : owner.info()));
  }

  /** Finishes the handshake that {@code result} answers. */
  static Future<Dialect> start(Connection connection, Fields result) {
    String named = Objects.requireNonNullElse(result.text("protocolVersion"), "");
    String revision = Revision.LEGACY.contains(named) ? named : Revision.NEWEST_LEGACY;
    Profile profile =
        new Profile(
            revision,
            result.fields("serverInfo"),
            result.fields("capabilities"),
            Objects.requireNonNullElse(result.text("instructions"), ""),
            result.without(KNOWN_MEMBERS));
    Transport transport = connection.transport;
    transport.negotiated(named.matches("\\d{4}-\\d\\d-\\d\\d") ? named : revision);
    return transport
        .send(Message.notification(Method.INITIALIZED))
        .compose(sent -> transport.listen())
        .map(listening -> new LegacyDialect(connection, profile));
  }

  @Override
  public Connection connection() {
    return connection;
  }

  @Override
  public Profile profile() {
    return profile;
  }

  @Override
  public Future<Message> call(Message request, @Nullable Caller caller, ParamHeaders paramHeaders) {
    if (request.params().has("requestState")) {
      return Future.failedFuture(
          RpcException.invalidParams("The requestState is not one that this server gave out."));
    }
    Fields meta = request.meta();
    Message legacy =
        meta.has(Meta.VERSION) ? request.withMeta(meta.without(Meta.ABOUT_CLIENT)) : request;
    LogLevel wanted = caller == null ? null : caller.logLevel();
    Future<Void> ready = wanted == null ? Future.succeededFuture() : wantLogs(wanted);
    return Futures.then(
        ready, now -> connection.start(legacy, caller, ParamHeaders.NONE).answer.future());
  }

  /** The level only ever drops, and never above info: each client filters for itself. */
  @Override
  public Future<Void> wantLogs(LogLevel wanted) {
    LogLevel level = wanted == LogLevel.DEBUG ? wanted : LogLevel.INFO;
    if ((logLevel == null || level.compareTo(logLevel) < 0)
        && profile.capabilities().has("logging")) {
      logLevel = level;
      Message request = Message.request(Method.SET_LOG_LEVEL, Fields.of("level", level.toString()));
      logLevelSet =
          Futures.atMost(connection.vertx(), SET_LEVEL_MILLIS, connection.request(request));
    }
    return logLevelSet;
  }

  /** A legacy server reports on its tasks without being asked. */
  @Override
  public Future<Void> subscribe(Topic topic) {
    return topic.kind() == Topic.Kind.TASK
        ? Future.succeededFuture()
        : aboutResource(Method.SUBSCRIBE, topic).map(Message::resultOrThrow).mapEmpty();
  }

  @Override
  public void unsubscribe(Topic topic) {
    if (topic.kind() == Topic.Kind.RESOURCE) {
      aboutResource(Method.UNSUBSCRIBE, topic);
    }
  }

  private Future<Message> aboutResource(String method, Topic topic) {
    return connection.request(Message.request(method, Fields.of("uri", topic.name())));
  }

  @Override
  public void tell(Message notification) {
    connection.transport.send(notification);
  }
}
