package dev.patchbay.testing;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Moves a client's messages. What they mean is up to the {@link Client}. */
interface Wire {
  /** Starts to pass on every message that arrives, and says when no more can. */
  void open(Consumer<Message> onMessage, Consumer<Throwable> onEnd);

  /** Headers count only over HTTP, and only there is there an exchange. */
  Optional<Exchange> send(String text, Map<String, String> headers);

  /** Makes a request with no body, where the transport has such a thing. */
  Optional<Exchange> sendEmpty(String httpMethod, Map<String, String> headers);
}
