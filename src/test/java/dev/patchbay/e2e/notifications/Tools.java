package dev.patchbay.e2e.notifications;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Wait;
import java.util.List;
import java.util.function.Predicate;

/** The notification tools, as one client has them. */
public record Tools(Client client) {
  public static final String SEND = "pluggedin_send_notification";

  /** Gives the id. */
  public String send(String message) {
    return facts(client.callTool(SEND, "message", message)).path("id").asText();
  }

  Message email(String title, String message) {
    return client.callTool(SEND, "title", title, "message", message, "sendEmail", true);
  }

  Message markDone(String id) {
    return client.callTool("pluggedin_mark_notification_done", "notificationId", id);
  }

  Message delete(String id) {
    return client.callTool("pluggedin_delete_notification", "notificationId", id);
  }

  JsonNode list(Object... arguments) {
    return facts(client.callTool("pluggedin_list_notifications", arguments)).path("notifications");
  }

  public List<String> titles(Object... arguments) {
    return Json.each(list(arguments), "title");
  }

  /** Waits until exactly one notification has this title, and meets the condition. */
  JsonNode await(String title, Predicate<JsonNode> condition) {
    return Wait.forValue(
        "the notification " + title,
        () -> {
          List<JsonNode> found =
              list("limit", 100)
                  .valueStream()
                  .filter(each -> each.path("title").asText().equals(title))
                  .toList();
          return found.stream().findFirst().filter(condition).filter(one -> found.size() == 1);
        });
  }

  JsonNode await(String title, String field, String value) {
    return await(title, one -> one.path(field).asText().equals(value));
  }

  static JsonNode facts(Message reply) {
    return reply.result().path("structuredContent");
  }
}
