package dev.patchbay.endpoint;

import dev.patchbay.protocol.Json;
import java.util.function.Predicate;

/** The way back on a stream that carries all of a client's messages, and outlasts each request. */
record SharedStream(Predicate<Json> write, Runnable onEnd) implements Replies {
  @Override
  public boolean send(Json event) {
    return write.test(event);
  }

  @Override
  public void finish(Json answer, int status) {
    send(answer);
    drop();
  }

  @Override
  public void drop() {
    onEnd.run();
  }
}
