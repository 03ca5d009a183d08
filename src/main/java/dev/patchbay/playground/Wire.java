package dev.patchbay.playground;

import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.patchbay.net.WebReply;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.SseParser;
import io.netty.buffer.Unpooled;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** LangChain4j's HTTP client for one streamed request. It blocks, and throws what goes wrong. */
final class Wire implements HttpClient, HttpClientBuilder {
  private static final int MAX_EVENT_BYTES = 8 * 1024 * 1024;

  private final ProviderApi api;
  private final UnaryOperator<Fields> mend;
  private boolean sawEvent;
  private boolean sawEnd;

  Wire(ProviderApi api, UnaryOperator<Fields> mend) {
    this.api = api;
    this.mend = mend;
  }

  /** Whether the provider has said that the model is finished. */
  boolean sawEnd() {
    return sawEnd;
  }

  @Override
  public void execute(
      HttpRequest given, ServerSentEventParser unused, ServerSentEventListener listener) {
    WebRequest request = api.post(given.url(), mend.apply(Json.parse(given.body()).fields()));
    for (Map.Entry<String, List<String>> header : given.headers().entrySet()) {
      request = request.withHeader(header.getKey(), String.join(", ", header.getValue()));
    }
    SseParser events =
        new SseParser(
            MAX_EVENT_BYTES,
            (type, data) -> pass(type, data, listener),
            oversized -> {
              throw api.failure("sent an event of more than 8 MiB.");
            });
    WebReply reply = api.exchange(request, part -> events.feed(Unpooled.wrappedBuffer(part)));
    if (!sawEvent) {
      throw api.failure(
          "did not answer with a stream of events. Check its URL.",
          ProviderApi.objectIn(reply.body()));
    }
    listener.onClose();
  }

  /** LangChain4j overlooks an error in the middle of Gemini's stream. */
  private void pass(String type, byte[] data, ServerSentEventListener listener) {
    Fields event = ProviderApi.objectIn(data);
    Json error = event.get("error");
    if (type.equals("error") || (error != null && !error.equals(Literal.NULL))) {
      throw api.failure("broke off its answer with an error.", event);
    }
    String text = new String(data, StandardCharsets.UTF_8);
    sawEvent = true;
    sawEnd |= text.equals("[DONE]") || Dialects.isEnd(api.provider.kind(), event);
    listener.onEvent(new ServerSentEvent(type, text));
  }

  @Override
  public SuccessfulHttpResponse execute(HttpRequest request) {
    throw new UnsupportedOperationException("Only streaming models are used");
  }

  @Override
  public HttpClient build() {
    return this;
  }

  @Override
  public Duration connectTimeout() {
    return readTimeout();
  }

  @Override
  public HttpClientBuilder connectTimeout(Duration ignored) {
    return this;
  }

  @Override
  public Duration readTimeout() {
    return Duration.ofSeconds(api.provider.timeoutSeconds());
  }

  @Override
  public HttpClientBuilder readTimeout(Duration ignored) {
    return this;
  }
}
