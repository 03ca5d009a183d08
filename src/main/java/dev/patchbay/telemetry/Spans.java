package dev.patchbay.telemetry;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.gateway.Tracer;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Texts;
import dev.patchbay.playground.Step;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Meta;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapPropagator;
import io.vertx.core.Future;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes spans by OpenTelemetry's conventions for MCP. They hold no arguments or results. */
record Spans(io.opentelemetry.api.trace.Tracer spans, TextMapPropagator propagator)
    implements Tracer {
  private static final int LONGEST_TEXT = 256;

  /**
   * The parent is the one in {@code _meta}, and the HTTP request's is linked; with none there, it
   * is the parent.
   */
  @Override
  public Future<Message> received(Message request, Caller caller, Step serve) {
    Context inMeta = extract(request.meta()::text);
    Context inHeaders = extract(caller::header);
    boolean hasOwn = Span.fromContext(inMeta).getSpanContext().isValid();
    Session session = caller.session();
    SpanBuilder span =
        describe(request, SpanKind.SERVER).setAttribute("patchbay.user", caller.identity().user());
    String revision =
        request.meta().has(Meta.VERSION) || session == null
            ? request.meta().text(Meta.VERSION)
            : session.revision();
    if (revision != null) {
      span.setAttribute("mcp.protocol.version", revision);
    }
    if (Message.idOf(request.json()) != null) {
      span.setAttribute("jsonrpc.request.id", brief(request.id().plain()));
    }
    if (hasOwn) {
      span.addLink(Span.fromContext(inHeaders).getSpanContext());
    }
    return run(span, hasOwn ? inMeta : inHeaders, request, serve);
  }

  @Override
  public Future<Message> sent(Message request, ServerConfig server, Step send) {
    SpanBuilder span =
        describe(request, SpanKind.CLIENT).setAttribute("patchbay.server", server.name());
    if (server.target() instanceof Target.Remote remote) {
      boolean secure = remote.url().getScheme().matches("https|wss");
      span.setAttribute("network.transport", "tcp")
          .setAttribute(
              "network.protocol.name", remote.wire() == Target.Wire.WS ? "websocket" : "http")
          .setAttribute("server.address", remote.url().getHost())
          .setAttribute(
              "server.port",
              remote.url().getPort() >= 0 ? remote.url().getPort() : secure ? 443 : 80);
    } else if (server.target() instanceof Target.Command) {
      span.setAttribute("network.transport", "pipe");
    }
    return run(span, extract(request.meta()::text), request, send);
  }

  private Context extract(Function<String, @Nullable String> values) {
    return propagator.extract(Context.root(), values, (carrier, key) -> values.apply(key));
  }

  private SpanBuilder describe(Message request, SpanKind kind) {
    String method = brief(request.method());
    String name = brief(Objects.toString(request.params().text("name"), ""));
    String uri = request.params().text("uri");
    boolean named = request.is(Method.CALL_TOOL) || request.is(Method.GET_PROMPT);
    SpanBuilder span =
        spans
            .spanBuilder(named ? method + " " + name : method)
            .setSpanKind(kind)
            .setAttribute("mcp.method.name", method);
    if (request.is(Method.CALL_TOOL)) {
      span.setAttribute("gen_ai.operation.name", "execute_tool")
          .setAttribute("gen_ai.tool.name", name);
    } else if (named) {
      span.setAttribute("gen_ai.prompt.name", name);
    } else if (uri != null) {
      span.setAttribute("mcp.resource.uri", brief(uri));
    }
    return span;
  }

  private Future<Message> run(SpanBuilder described, Context parent, Message request, Step next) {
    Span span = described.setParent(parent).startSpan();
    Map<String, String> context = new LinkedHashMap<>();
    propagator.inject(parent.with(span), context, (into, key, value) -> context.put(key, value));
    Fields meta =
        request.meta().without(List.copyOf(context.keySet())).withDefaults(Fields.ofText(context));
    return Futures.attempt(() -> next.apply(request.withMeta(meta)))
        .andThen(
            (response, failure) -> {
              if (failure instanceof Elsewhere other) {
                span.setAttribute("patchbay.forwarded_to", other.node);
              } else if (failure != null) {
                failed(span, failure instanceof RpcException known ? known.error() : Fields.EMPTY);
              } else if (response.isError()) {
                failed(span, response.error());
              } else if (response.result().isTrue("isError")) {
                span.setAttribute("error.type", "tool_error").setStatus(StatusCode.ERROR);
              }
              span.end();
            });
  }

  /** Its message is left out, as that often quotes an argument. */
  private static void failed(Span span, Fields error) {
    String code = Long.toString(error.integer("code", ErrorCode.INTERNAL_ERROR));
    span.setAttribute("error.type", code)
        .setAttribute("rpc.response.status_code", code)
        .setStatus(StatusCode.ERROR);
  }

  private static String brief(String text) {
    return Texts.shorten(text, LONGEST_TEXT);
  }
}
