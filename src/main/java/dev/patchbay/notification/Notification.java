package dev.patchbay.notification;

import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A stored notification.
 *
 * @param count how often it has happened
 * @param email the state of its least successful email; null if it has none
 */
public record Notification(
    String id,
    Notice notice,
    State state,
    long count,
    long createdAt,
    long updatedAt,
    Delivery.@Nullable State email) {
  /** So much of an id is enough to name it. */
  public static final int SHORT_ID = 8;

  /** Counted from the last time that it happened. */
  static final Duration KEPT = Duration.ofDays(30);

  /** What a person has done about it. */
  public enum State {
    UNREAD,
    READ,
    ACKNOWLEDGED
  }

  /** In the plugged.in App's shape, with more members. */
  public Fields facts() {
    return Fields.of("id", id)
        .with("type", notice.isAlert() ? "SYSTEM" : "CUSTOM")
        .with("title", notice.title())
        .with("message", notice.message())
        .with("severity", notice.severity().name())
        .with("sender", notice.sender())
        .with("state", word(state))
        .with("read", state != State.UNREAD)
        .with("completed", state == State.ACKNOWLEDGED)
        .with("count", count)
        .with("email", email == null ? Literal.NULL : Json.of(word(email)))
        .with("created_at", time(createdAt))
        .with("updated_at", time(updatedAt))
        .with("expires_at", time(updatedAt + KEPT.toMillis()));
  }

  static String word(Enum<?> state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  private static String time(long millis) {
    return Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
