package dev.patchbay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** HTTP+SSE: all arrives on one stream, whose first event says where to post. */
public final class SseWire implements Wire {
  private final Patchbay gateway;
  private String endpoint;

  SseWire(Patchbay gateway) {
    this.gateway = gateway;
  }

  /** Waits for the first event of a stream from {@code /sse}, and gives the path in it. */
  public static String endpointOf(Exchange stream) {
    String data =
        Wait.forValue(
            "the endpoint event",
            () -> stream.lines().stream().filter(line -> line.startsWith("data:")).findFirst());
    return data.substring("data:".length()).strip();
  }

  @Override
  public void open(Consumer<Message> onMessage, Consumer<Throwable> onEnd) {
    endpoint = endpointOf(gateway.http("/sse").onMessage(onMessage).send("GET"));
  }

  @Override
  public Optional<Exchange> send(String text, Map<String, String> headers) {
    assertThat(gateway.http(endpoint).post(text).status()).as("status of a post").isEqualTo(202);
    return Optional.empty();
  }

  @Override
  public Optional<Exchange> sendEmpty(String httpMethod, Map<String, String> headers) {
    return Optional.empty();
  }
}
