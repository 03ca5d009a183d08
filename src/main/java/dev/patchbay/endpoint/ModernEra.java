package dev.patchbay.endpoint;

import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Capabilities;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.InputRequired;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.McpHeaders;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Revision;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Topic;
import io.vertx.core.MultiMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Serves requests of 2026-07-28, and holds them to that revision. */
final class ModernEra {
  private static final Json SUPPORTED = Json.arrayOfText(Revision.ALL);

  private final Gateway gateway;
  private final ParkedCalls parked;
  private final Set<Listen> listens = new HashSet<>();

  ModernEra(Gateway gateway, Cluster cluster) {
    this.gateway = gateway;
    this.parked = new ParkedCalls(gateway, cluster);
  }

  void serve(Exchange exchange) {
    Message request = exchange.request;
    validate(request, exchange.headers);
    if (exchange.session != null && !gateway.isStarted()) {
      exchange.session.describe(request.meta());
      gateway.start(exchange.session);
    }
    if (usesTasks(request)) {
      requireTasksExtension(request);
    }
    exchange.cancelOnDisconnect();
    switch (request.method()) {
      case Method.DISCOVER -> discover(exchange);
      case Method.LISTEN ->
          new Listen(gateway, exchange, listens).open(new ModernCall(parked, exchange));
      case Method.INITIALIZE,
          Method.PING,
          Method.SET_LOG_LEVEL,
          Method.SUBSCRIBE,
          Method.UNSUBSCRIBE,
          Method.LIST_TASKS,
          Method.TASK_RESULT ->
          throw RpcException.methodNotFound(request.method()).status(404);

      default -> call(exchange);
    }
  }

  private static void validate(Message request, @Nullable MultiMap headers) {
    Fields meta = request.meta();
    String version = meta.text(Meta.VERSION);
    String named = version == null && headers != null ? headers.get(McpHeaders.VERSION) : version;
    if (version != null && headers != null) {
      McpHeaders.verify(headers, McpHeaders.VERSION, version);
    }
    if (named != null && !named.equals(Revision.MODERN)) {
      throw new RpcException(
              ErrorCode.UNSUPPORTED_VERSION, "Unsupported protocol version: " + named)
          .data(Fields.of("supported", SUPPORTED).with("requested", named))
          .status(400);
    }
    Json capabilities = meta.get(Meta.CAPABILITIES);
    if (version == null || capabilities == null || !capabilities.isObject()) {
      String missing = version == null ? Meta.VERSION : Meta.CAPABILITIES;
      throw RpcException.invalidParams("The request needs \"" + missing + "\" in params._meta.")
          .status(400);
    }
    if (meta.has(Meta.LOG_LEVEL)) {
      LogLevel.require(meta.text(Meta.LOG_LEVEL));
    }
    if (headers != null) {
      McpHeaders.verify(request, headers);
    }
  }

  private static boolean usesTasks(Message request) {
    return switch (request.method()) {
      case Method.GET_TASK, Method.UPDATE_TASK, Method.CANCEL_TASK -> true;
      case Method.LISTEN ->
          !request.params().fields("notifications").elements(Topic.Kind.TASK.filter).isEmpty();
      default -> false;
    };
  }

  private static void requireTasksExtension(Message request) {
    if (!request
        .meta()
        .fields(Meta.CAPABILITIES)
        .fields("extensions")
        .has(Capabilities.TASKS_EXTENSION)) {
      throw Capabilities.lacking(ErrorCode.MISSING_CAPABILITY, Capabilities.TASKS).status(400);
    }
  }

  private void discover(Exchange exchange) {
    gateway
        .describe(exchange.identity)
        .map(ModernEra::discovery)
        .onSuccess(result -> ModernResults.answer(exchange, Message.result(result)))
        .onFailure(exchange::fail);
  }

  private static Fields discovery(Profile profile) {
    return Fields.of("supportedVersions", SUPPORTED)
        .with("_meta", Fields.of(Meta.SERVER_INFO, profile.info()))
        .withDefaults(profile.describe(profile.capabilities().without("tasks")));
  }

  private void call(Exchange exchange) {
    String state = exchange.request.params().text(InputRequired.STATE);
    if (state != null && parked.issued(state)) {
      parked.take(state, exchange).resume(exchange);
    } else {
      new ModernCall(parked, exchange).run(gateway);
    }
  }

  void windDown() {
    parked.cancelAll();
    List.copyOf(listens).forEach(Listen::end);
  }
}
