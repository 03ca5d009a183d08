package dev.patchbay.e2e.protocol;

import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.META_PREFIX;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Call;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Request;
import java.util.List;

/** A client that follows resources, by the means of its era. */
record Listener(Client client, Runnable unsubscribe) {
  static final String UPDATED = "notifications/resources/updated";
  static final String ACKNOWLEDGED = "notifications/subscriptions/acknowledged";

  /** Returns once Patchbay has confirmed the subscription. */
  static Listener subscribe(Client client, String uri) {
    if (client.era() == MODERN) {
      Call listen = listen(client, object("resourceSubscriptions", List.of(uri)));
      return new Listener(client, listen::cancel);
    }
    client.listen().request("resources/subscribe", "uri", uri).result();
    return new Listener(client, () -> client.request("resources/unsubscribe", "uri", uri).result());
  }

  /** Opens a {@code subscriptions/listen}, and waits for its acknowledgement. */
  static Call listen(Client client, JsonNode filter) {
    Call listen = client.start(Request.of("subscriptions/listen", "notifications", filter));
    client
        .inbox()
        .await(
            "acknowledgement",
            got ->
                got.isReply()
                    ? got.id().equals(listen.id())
                    : subscriptionOf(got).equals(listen.id()));
    return listen;
  }

  static JsonNode subscriptionOf(Message notification) {
    return notification.params().path("_meta").path(META_PREFIX + "subscriptionId");
  }

  Message awaitUpdate(String uri) {
    return client
        .inbox()
        .await(
            "update of " + uri,
            got -> got.method().equals(UPDATED) && got.params().path("uri").asText().equals(uri));
  }

  List<String> updates() {
    return client.inbox().withMethod(UPDATED).stream()
        .map(got -> got.params().path("uri").asText())
        .toList();
  }
}
