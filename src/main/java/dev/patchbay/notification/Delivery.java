package dev.patchbay.notification;

import dev.patchbay.protocol.Fields;

/**
 * How the email to one address has fared.
 *
 * @param problem why its last attempt failed, or empty
 */
public record Delivery(String recipient, State state, int attempts, String problem) {
  /** The worst comes first, in the alphabet too, by which SQL picks it. */
  public enum State {
    FAILED,
    PENDING,
    SENT
  }

  public Fields facts() {
    return Fields.of("to", recipient)
        .with("state", Notification.word(state))
        .with("attempts", attempts)
        .with("problem", problem);
  }
}
