package dev.patchbay.endpoint;

import dev.patchbay.protocol.Fields;
import java.time.Duration;
import java.util.Objects;

/**
 * One thing about a session that its id does not say. Of two facts with the same name the later one
 * holds, so they may arrive in any order, and more than once.
 *
 * @param value empty once it no longer holds
 * @param at milliseconds since 1970
 */
public record Fact(String session, String name, String value, long at) {
  /** A session's facts are kept at least this long after its last one. */
  public static final Duration KEPT = Duration.ofMinutes(30);

  static final String ENDED = "ended";
  static final String ACTIVE = "active";
  static final String LOG_LEVEL = "level";

  /** What the client said of itself, where that is too long for the id. */
  static final String ABOUT = "about";

  /** The node that has its GET stream. */
  static final String STREAM = "stream";

  /** The node that has its isolated connections and its tasks. */
  static final String HOME = "home";

  /** Starts the name of a subscription. The value is the URI, as JSON. */
  static final String FOLLOWS = "follows ";

  /** The value of a fact whose name and time say it all. */
  static final String YES = "yes";

  static Fact of(Fields json) {
    return new Fact(
        Objects.toString(json.text("session")),
        Objects.toString(json.text("name")),
        Objects.toString(json.text("value")),
        json.integer("at", 0));
  }

  Fields json() {
    return Fields.of("session", session).with("name", name).with("value", value).with("at", at);
  }

  boolean replaces(Fact other) {
    return at == other.at ? value.compareTo(other.value) > 0 : at > other.at;
  }
}
