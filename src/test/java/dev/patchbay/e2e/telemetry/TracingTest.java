package dev.patchbay.e2e.telemetry;

import static dev.patchbay.e2e.telemetry.Collector.attributes;
import static dev.patchbay.e2e.telemetry.Collector.hex;
import static io.opentelemetry.proto.trace.v1.Span.SpanKind.SPAN_KIND_CLIENT;
import static io.opentelemetry.proto.trace.v1.Span.SpanKind.SPAN_KIND_SERVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Journal;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spans as a collector gets them, and the context as a server gets it. */
@Tag("node")
class TracingTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String PARENT = "00f067aa0ba902b7";
  private static Collector collector;
  private static Mock server;
  private static Patchbay gateway;

  private final String trace = UUID.randomUUID().toString().replace("-", "");
  private final String traceparent = "00-" + trace + "-" + PARENT + "-01";

  @BeforeAll
  static void start() throws IOException {
    collector = sandbox.own(new Collector());
    server = sandbox.mock("mock").kind(ServerKind.LEGACY_HTTP).start();
    gateway = traced().env("OTEL_BSP_SCHEDULE_DELAY", "20").serve();
  }

  private static Launch traced() {
    return sandbox.patchbay(Config.of(server)).env("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url());
  }

  @ParameterizedTest
  @CsvSource({"LEGACY,true", "LEGACY,false", "MODERN,true", "MODERN,false"})
  void aCallJoinsItsClientsTraceAndHandsItOn(Era era, boolean inMeta) {
    Request call = Request.toolCall("mock__echo", "password", "hunter2").id("seven");
    gateway
        .connect(era)
        .request(
            inMeta
                ? call.meta("traceparent", traceparent).meta("tracestate", "a=b")
                : call.header("traceparent", traceparent).header("tracestate", "a=b"))
        .result();

    Span received = collector.await(trace, SPAN_KIND_SERVER);
    Span sent = collector.await(trace, SPAN_KIND_CLIENT);
    assertThat(received.getName()).isEqualTo("tools/call mock__echo");
    assertThat(hex(received.getParentSpanId())).isEqualTo(PARENT);
    assertThat(attributes(received))
        .containsEntry("mcp.method.name", "tools/call")
        .containsEntry("gen_ai.operation.name", "execute_tool")
        .containsEntry("gen_ai.tool.name", "mock__echo")
        .containsEntry("jsonrpc.request.id", "seven")
        .containsEntry("mcp.protocol.version", era.version())
        .doesNotContainKey("error.type");
    assertThat(sent.getName()).isEqualTo("tools/call echo");
    assertThat(sent.getParentSpanId()).isEqualTo(received.getSpanId());
    assertThat(attributes(sent)).containsEntry("server.address", "127.0.0.1");
    assertThat(received + "" + sent).doesNotContain("hunter2");

    String handedOn = "00-" + trace + "-" + hex(sent.getSpanId()) + "-01";
    Journal.Event arrived = server.journal().last("tools/call");
    assertThat(arrived.message().params().get("_meta"))
        .isEqualTo(Json.object("traceparent", handedOn, "tracestate", "a=b"));
    assertThat(arrived.header("traceparent")).isEqualTo(handedOn);
    assertThat(arrived.header("tracestate")).isEqualTo("a=b");
  }

  @Test
  void aFailureIsMarkedWithItsCode() {
    gateway
        .connect(Era.MODERN)
        .request(Request.toolCall("missing").meta("traceparent", traceparent))
        .error();

    Span span = collector.await(trace, SPAN_KIND_SERVER);
    assertThat(attributes(span))
        .containsEntry("error.type", "-32602")
        .containsEntry("rpc.response.status_code", "-32602");
    assertThat(span.getStatus().getMessage()).as("what may quote an argument").isEmpty();
  }

  @Test
  void theLastSpansAreSentAtAStop() {
    Patchbay onStdio = traced().env("OTEL_BSP_SCHEDULE_DELAY", "600000").stdio();
    onStdio
        .connect(Era.LEGACY)
        .request(Request.toolCall("mock__echo").meta("traceparent", traceparent))
        .result();

    assertThat(onStdio.process().finish().stderr()).isEmpty();
    assertThat(collector.await(trace, SPAN_KIND_CLIENT).getName()).isEqualTo("tools/call echo");
  }

  @Test
  void withTracingOffTheContextPassesUntouchedAndNoLibraryLoads() throws IOException {
    Path classes = sandbox.newFolder().resolve("classes.txt");
    Patchbay plain =
        sandbox
            .patchbay(Config.of(server))
            .env("PATCHBAY_JAVA_OPTS", "-Xlog:class+load:file=" + classes)
            .serve();
    Client client = plain.connect(Era.LEGACY);

    client
        .request(
            Request.toolCall("mock__echo")
                .meta("traceparent", traceparent)
                .meta("tracestate", "a=b\r\nX-Added: 1"))
        .result();

    Journal.Event arrived = server.journal().last("tools/call");
    assertThat(arrived.message().params().at("/_meta/traceparent").asText()).isEqualTo(traceparent);
    assertThat(arrived.header("traceparent")).isEqualTo(traceparent);
    assertThat(arrived.header("tracestate")).isNull();
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("gateway.Gateway"))
        .noneMatch(
            line ->
                line.matches(
                    ".*\\] (io.opentelemetry|io.prometheus|io.vertx.ext.web|gg.jte|dev.langchain4j|org.postgresql).*"));
  }

  @Test
  void aProtocolThatIsNotSpokenIsNamed() {
    Child.Exit exit = traced().env("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc").run("tools");

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains("OTEL_", "http/protobuf").doesNotContain("\tat ");
  }
}
