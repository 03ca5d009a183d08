package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.protocol.Identity;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which calls to list. Null stands for any.
 *
 * @param user a user's name, or a key's id
 * @param onlyUser a user's name alone, since a user could be named like another's key
 */
public record Filter(
    String workspace,
    @Nullable String server,
    @Nullable String item,
    @Nullable String user,
    @Nullable Outcome outcome,
    Instant since,
    @Nullable String onlyUser) {
  public Filter(
      String workspace,
      @Nullable String server,
      @Nullable String item,
      @Nullable String user,
      @Nullable Outcome outcome,
      Instant since) {
    this(workspace, server, item, user, outcome, since, null);
  }

  /** Whose calls someone may see; null for everyone's. */
  public static @Nullable String userSeenBy(Identity who) {
    return who.admin() ? null : who.user();
  }

  /** For anyone but an admin, it is their own calls, whichever user was asked for. */
  public Filter seenBy(Identity who) {
    return who.admin()
        ? this
        : new Filter(workspace, server, item, null, outcome, since, userSeenBy(who));
  }

  /** For the series {@code s}, with their items {@code i}, that may hold such calls. */
  Condition onSeries() {
    Condition condition =
        new Condition()
            .and("i.id = s.item")
            .and("i.workspace = ?", workspace)
            .and("s.last_at >= ?", sinceMicros());
    if (server != null) {
      condition.and("i.server = ?", server);
    }
    if (item != null) {
      condition.and("i.name IN (?, ?)", item, Series.OTHER);
    }
    if (user != null) {
      condition.and("? IN (s.user_name, s.key_id)", user);
    }
    if (onlyUser != null) {
      condition.and("s.user_name = ?", onlyUser);
    }
    if (outcome != null) {
      condition.and("s.outcome = ?", outcome.name());
    }
    return condition;
  }

  /** For the packs {@code p} of those series. */
  Condition onPacks() {
    Condition condition = onSeries().and("s.id = p.series");
    return item == null ? condition : condition.and("? IN (i.name, p.name)", item);
  }

  long sinceMicros() {
    return Math.max(0, since.toEpochMilli()) * 1000;
  }
}
