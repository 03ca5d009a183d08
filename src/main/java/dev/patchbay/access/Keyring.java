package dev.patchbay.access;

import dev.patchbay.endpoint.Access;
import dev.patchbay.io.Digests;
import dev.patchbay.io.RecentMap;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.store.Changes;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys in memory, so that checking one never waits for the database. */
public final class Keyring implements Access {
  private record Known(Map<String, Key> byHash, Map<String, Key> byId, boolean anyStored) {}

  private final List<Key> given;
  private final Changes changes;
  private volatile Known known;

  /** The hashes of keys that have been presented, as hashing would cost a call a few percent. */
  private final Map<String, String> hashes = new RecentMap<>(10_000);

  /**
   * The given keys are accepted beside the stored ones, and do not by themselves make keys needed.
   */
  private Keyring(List<Key> given, Changes changes) {
    this.given = given;
    this.changes = changes;
    this.known = index(List.of());
  }

  public static Keyring following(Keys keys, Changes changes, Map<String, Identity> givenKeys) {
    List<Key> given =
        givenKeys.entrySet().stream()
            .map(key -> new Key(key.getValue(), Digests.sha256(key.getKey()), 0, Key.NEVER, false))
            .toList();
    Keyring keyring = new Keyring(given, changes);
    changes.follow(Keys.TOPIC, () -> keyring.known = keyring.index(keys.all()));
    return keyring;
  }

  private Known index(List<Key> stored) {
    List<Key> all = Stream.concat(given.stream(), stored.stream()).toList();
    return new Known(
        all.stream().collect(Collectors.toMap(Key::hash, key -> key, (first, same) -> same)),
        all.stream().collect(Collectors.toMap(key -> key.identity().id(), key -> key)),
        !stored.isEmpty());
  }

  /** The first key may have been made while the store was away. */
  @Override
  public boolean hasCredentials() {
    return known.anyStored || !changes.isFresh(Keys.TOPIC);
  }

  /** A key that was made a moment ago works at once. */
  @Override
  public Future<Optional<Identity>> identify(String token) {
    Optional<RpcException> outage = outage();
    if (outage.isPresent()) {
      return Future.failedFuture(outage.get());
    }
    String hash =
        isOwnKind(token) && token.length() == Keys.LENGTH
            ? hashes.computeIfAbsent(token, Digests::sha256)
            : Digests.sha256(token);
    return known.byHash.containsKey(hash) || !isOwnKind(token)
        ? Future.succeededFuture(holder(hash))
        : Future.fromCompletionStage(changes.caughtUp(), Vertx.currentContext())
            .map(now -> holder(hash));
  }

  @Override
  public Optional<RpcException> outage() {
    return changes.isFresh(Keys.TOPIC)
        ? Optional.empty()
        : Optional.of(
            RpcException.internal(
                    "Patchbay's database has been away too long to tell which keys are revoked. Try again later.")
                .status(503));
  }

  private Optional<Identity> holder(String hash) {
    return Optional.ofNullable(known.byHash.get(hash)).filter(Key::isValid).map(Key::identity);
  }

  @Override
  public boolean isOwnKind(String token) {
    return token.startsWith(Keys.PREFIX);
  }

  @Override
  public boolean stillAdmits(Identity identity) {
    Key key = known.byId.get(identity.id());
    return key != null && key.isValid() && changes.isFresh(Keys.TOPIC);
  }
}
