package dev.patchbay.cluster;

import dev.patchbay.endpoint.Fact;
import dev.patchbay.endpoint.SessionStore;
import dev.patchbay.store.Changes;
import dev.patchbay.store.Sql;
import dev.patchbay.store.Store;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Sessions' facts in the store, on one node as on many. */
public final class StoredSessions implements SessionStore {
  private static final String TOPIC = "sessions";
  private static final String VERSION = "sessions-version";
  private static final String PURGED_AT = "sessions-purged-at";
  private static final String SELECT =
      "SELECT session, name, value, noted_at FROM session_facts WHERE ";
  private static final long PURGE_MILLIS = 300_000;

  private record Lookup(String session, List<Fact> found) {}

  private final Store store;
  private final Context loop;
  private final Supplier<Duration> idleLimit;
  private final Batches<Fact> writes;
  private final Batches<Lookup> reads;
  private Consumer<Fact> listener = fact -> {};

  /** At first there is no news: what is stored already is read when its session comes. */
  private long versionSeen = Long.MAX_VALUE;

  private StoredSessions(Store store, Context loop, Supplier<Duration> idleLimit) {
    this.store = store;
    this.loop = loop;
    this.idleLimit = idleLimit;
    this.writes = new Batches<>(loop, "session-writes", this::write);
    this.reads = new Batches<>(loop, "session-reads", this::read);
  }

  public static StoredSessions following(
      Store store, Changes changes, Context loop, Supplier<Duration> idleLimit) {
    StoredSessions sessions = new StoredSessions(store, loop, idleLimit);
    changes.follow(TOPIC, sessions::catchUp);
    return sessions;
  }

  @Override
  public Future<List<Fact>> load(String session) {
    Lookup lookup = new Lookup(session, new ArrayList<>());
    return reads.add(lookup).map(lookup.found);
  }

  @Override
  public Future<Void> save(Fact fact) {
    return writes.add(fact);
  }

  @Override
  public void follow(Consumer<Fact> next) {
    listener = next;
  }

  /** The listener gets them too, since whoever asked may have stopped waiting. */
  private void read(List<Lookup> lookups) {
    List<Fact> facts =
        store.query(
            SELECT
                + "session IN ("
                + String.join(",", Collections.nCopies(lookups.size(), "?"))
                + ")",
            StoredSessions::fact,
            lookups.stream().map(Lookup::session).toArray());
    Map<String, List<Fact>> bySession =
        facts.stream().collect(Collectors.groupingBy(Fact::session));
    lookups.forEach(one -> one.found.addAll(bySession.getOrDefault(one.session, List.of())));
    publish(facts);
  }

  private void catchUp() {
    long version = store.read(0L, StoredSessions::versionIn);
    if (version > versionSeen) {
      publish(store.query(SELECT + "version > ?", StoredSessions::fact, versionSeen));
    }
    versionSeen = version;
  }

  private static long versionIn(Sql sql) throws SQLException {
    return sql.setting(VERSION).map(Long::parseLong).orElse(0L);
  }

  private void publish(List<Fact> facts) {
    loop.runOnContext(now -> facts.forEach(listener));
  }

  private static Fact fact(ResultSet row) throws SQLException {
    return new Fact(row.getString(1), row.getString(2), row.getString(3), row.getLong(4));
  }

  private void write(List<Fact> facts) {
    // PostgreSQL lets one statement change a row only once.
    Map<List<String>, Fact> latest = new HashMap<>();
    facts.forEach(fact -> latest.put(List.of(fact.session(), fact.name()), fact));
    store.change(
        TOPIC,
        sql -> {
          long version = versionIn(sql) + 1;
          sql.set(VERSION, Long.toString(version));
          sql.batch(
              """
              INSERT INTO session_facts (session, name, value, noted_at, version) VALUES (?, ?, ?, ?, ?)
              ON CONFLICT (session, name) DO UPDATE
              SET value = excluded.value, noted_at = excluded.noted_at, version = excluded.version
              WHERE excluded.noted_at > session_facts.noted_at""",
              latest.values(),
              fact -> List.of(fact.session(), fact.name(), fact.value(), fact.at(), version));
          purgeIfDue(sql);
          sql.announce(TOPIC);
        });
  }

  /** Whichever process writes when it is due does it for all. */
  private void purgeIfDue(Sql sql) throws SQLException {
    long now = System.currentTimeMillis();
    if (now - sql.setting(PURGED_AT).map(Long::parseLong).orElse(0L) >= PURGE_MILLIS) {
      long expired = now - Math.max(idleLimit.get().toMillis(), Fact.KEPT.toMillis());
      sql.update(
          """
          DELETE FROM session_facts WHERE session IN
            (SELECT session FROM session_facts GROUP BY session HAVING MAX(noted_at) < ?)""",
          expired);
      sql.update("DELETE FROM session_facts WHERE value = '' AND noted_at < ?", expired);
      sql.set(PURGED_AT, Long.toString(now));
    }
  }
}
