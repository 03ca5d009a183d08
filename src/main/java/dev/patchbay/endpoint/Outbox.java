package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Messages on their way to the node that has their session's stream. They arrive in order. */
final class Outbox {
  private static final int MAX_WAITING_BYTES = 1024 * 1024;

  private final Courier courier;
  private final String session;
  private final Supplier<String> node;
  private final List<Json> waiting = new ArrayList<>();
  private long waitingBytes;
  private boolean sending;

  Outbox(Courier courier, String session, Supplier<String> node) {
    this.courier = courier;
    this.session = session;
    this.node = node;
  }

  /** False if too much is waiting. */
  boolean add(Message message) {
    if (waitingBytes >= MAX_WAITING_BYTES) {
      return false;
    }
    waiting.add(message.json());
    waitingBytes += message.json().size();
    if (!sending) {
      sendWaiting();
    }
    return true;
  }

  private void sendWaiting() {
    sending = !waiting.isEmpty();
    if (sending) {
      Fields errand =
          Errand.TELL.with(Fields.of("session", session).with("messages", Json.array(waiting)));
      waiting.clear();
      waitingBytes = 0;
      courier.ask(node.get(), errand).onComplete(told -> sendWaiting());
    }
  }
}
