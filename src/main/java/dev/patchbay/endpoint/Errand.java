package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import java.util.Objects;

/** What one node asks of another. Each is a JSON object, whose member "errand" names its kind. */
enum Errand {
  /** Serve a client's message. */
  SERVE,
  /** Run a call that the other node makes on someone's behalf, and so has no headers. */
  CALL,
  /** Cancel a session's request, if it is running there. */
  CANCEL,
  /** Take note of a session's fact. */
  LEARN,
  /** Put messages on a session's stream. */
  TELL,
  /** Say which server linked a URI to a client. */
  FIND_LINK,
  /** Look again at which nodes there are. */
  MEET;

  private static final String KIND = "errand";

  static Errand kindOf(Fields errand) {
    return valueOf(Objects.toString(errand.text(KIND)));
  }

  Fields with(Fields details) {
    return details.with(KIND, name());
  }

  /** The client goes by the identity that this node found. Its token stays here. */
  Fields onBehalfOf(Identity client) {
    Fields identity =
        Fields.of("id", client.id())
            .with("user", client.user())
            .with("tools", Json.arrayOfText(client.tools()))
            .with("admin", client.admin())
            .with("expiresAt", Long.toString(client.expiresAt()));
    String workspace = client.workspace();
    return with(
        Fields.of("client", workspace == null ? identity : identity.with("workspace", workspace)));
  }

  static Identity clientOf(Fields errand) {
    Fields client = errand.fields("client");
    return new Identity(
        Objects.toString(client.text("id")),
        Objects.toString(client.text("user")),
        client.text("workspace"),
        client.elements("tools").stream().map(Json::plain).toList(),
        client.isTrue("admin"),
        Long.parseLong(Objects.toString(client.text("expiresAt"))));
  }
}
