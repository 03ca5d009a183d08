package dev.patchbay.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** A request that has been sent, and may not have been answered yet. */
public final class Call {
  private final Client client;
  private final JsonNode id;
  private final int messagesBefore;
  private final Optional<Exchange> exchange;

  Call(Client client, JsonNode id, int messagesBefore, Optional<Exchange> exchange) {
    this.client = client;
    this.id = id;
    this.messagesBefore = messagesBefore;
    this.exchange = exchange;
  }

  public JsonNode id() {
    return id;
  }

  public Exchange exchange() {
    return exchange.orElseThrow(() -> new IllegalStateException("this client is on stdio"));
  }

  /** Waits for the reply, which may be an {@code input_required} result. */
  public Message reply() {
    if (exchange.isPresent()) {
      return exchange.get().reply();
    }
    return client
        .inbox()
        .awaitFrom(messagesBefore, "reply to " + id, got -> got.isReply() && got.id().equals(id));
  }

  /** Cancels as the client's era and transport prescribe. */
  public void cancel() {
    if (client.era() == Era.MODERN && exchange.isPresent()) {
      exchange.get().close();
    } else {
      client.sendNotification("notifications/cancelled", "requestId", id);
    }
  }
}
