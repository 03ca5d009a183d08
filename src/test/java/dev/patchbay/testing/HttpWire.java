package dev.patchbay.testing;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Streamable HTTP, with a connection for each message. */
final class HttpWire implements Wire {
  private final Supplier<Http> newRequest;
  private Consumer<Message> onMessage;

  HttpWire(Supplier<Http> newRequest) {
    this.newRequest = newRequest;
  }

  @Override
  public void open(Consumer<Message> onMessage, Consumer<Throwable> onEnd) {
    this.onMessage = onMessage;
  }

  @Override
  public Optional<Exchange> send(String text, Map<String, String> headers) {
    return Optional.of(request(headers).post(text));
  }

  @Override
  public Optional<Exchange> sendEmpty(String httpMethod, Map<String, String> headers) {
    return Optional.of(request(headers).send(httpMethod));
  }

  private Http request(Map<String, String> headers) {
    Http request = newRequest.get().onMessage(onMessage);
    headers.forEach(request::header);
    return request;
  }
}
