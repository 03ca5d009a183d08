package dev.patchbay.gateway;

import dev.patchbay.config.ServerConfig;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Message;
import io.vertx.core.Future;
import java.util.function.Function;

/** Times the two halves of a request's way. The context travels in the request's {@code _meta}. */
public interface Tracer {
  /** What happens to a request next. */
  interface Step extends Function<Message, Future<Message>> {}

  Future<Message> received(Message request, Caller caller, Step serve);

  Future<Message> sent(Message request, ServerConfig server, Step send);
}
