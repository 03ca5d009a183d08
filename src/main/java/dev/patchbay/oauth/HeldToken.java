package dev.patchbay.oauth;

import dev.patchbay.config.Secrets;
import dev.patchbay.io.Futures;
import dev.patchbay.io.StreamPipes;
import dev.patchbay.upstream.Challenge;
import dev.patchbay.upstream.Credentials;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/**
 * One holder's token in memory, on the event loop. Whatever changes it runs on another thread, one
 * thing at a time.
 */
final class HeldToken implements Credentials {
  private static final long RETRY_MILLIS = 5000;

  /** For work that waits on a provider or a person, and must hold up no other server. */
  private static final Executor OWN_THREAD = task -> StreamPipes.daemon("oauth", task).start();

  final ServerAccount account;
  private final Context loop;
  private final Executor reader;
  private final Recovery recovery;
  private Grant grant = Grant.NONE;
  private Future<Map<String, String>> headers = Future.succeededFuture(Map.of());
  private Secrets secrets = new Secrets(List.of());
  private Future<Void> change = Future.succeededFuture();

  /** A refusal or refresh may come upon a new sign-in first, and it is still to be reported. */
  private String reportedId = Grant.NONE.id();

  private boolean loaded;
  private long nextEarlyRenewal;

  /** With {@code preload} false, the store is not read until the server asks for a token. */
  HeldToken(
      Context loop, Executor reader, ServerAccount account, Recovery recovery, boolean preload) {
    this.loop = loop;
    this.reader = reader;
    this.account = account;
    this.recovery = recovery;
    this.loaded = !preload;
  }

  @Override
  public Future<Map<String, String>> headers() {
    if (!loaded) {
      // A store that cannot be read says so if the server turns out to need it.
      return change(reader, account::stored)
          .transform(
              read -> {
                loaded = true;
                return headers();
              });
    }
    Token token = grant.token();
    if (token.renewAt() == Long.MAX_VALUE || !account.canRenew(grant)) {
      return headers;
    }
    long now = System.currentTimeMillis();
    if (now >= token.expiresAt()) {
      return renew(token).compose(renewed -> headers);
    }
    if (now >= token.renewAt() && now >= nextEarlyRenewal) {
      nextEarlyRenewal = now + RETRY_MILLIS;
      renew(token).onSuccess(renewed -> nextEarlyRenewal = 0);
    }
    return headers;
  }

  private Future<Void> renew(Token stale) {
    return change(OWN_THREAD, () -> recovery.renew(stale, Challenge.NONE));
  }

  @Override
  public Future<Void> refused(Challenge challenge, Map<String, String> sent) {
    return grant.token().isPresent() && !grant.token().headers().equals(sent)
        ? Future.succeededFuture()
        : change(OWN_THREAD, () -> recovery.after(challenge, sent));
  }

  /** Reads the store again, and says whether someone else has signed in or out. */
  Future<Boolean> reload() {
    if (!change.isComplete()) {
      return change.transform(over -> reload());
    }
    return change(reader, account::stored)
        .map(
            read -> {
              boolean changed = !grant.id().equals(reportedId);
              reportedId = grant.id();
              return changed;
            });
  }

  /** Whoever comes while a change is under way shares its outcome. */
  private Future<Void> change(Executor thread, Callable<Grant> work) {
    if (change.isComplete()) {
      change =
          Futures.offLoop(loop, thread, work)
              .map(
                  next -> {
                    hold(next);
                    return null;
                  });
    }
    return change;
  }

  private void hold(Grant next) {
    secrets =
        Secrets.ofValues(
            Stream.of(grant, next)
                .flatMap(each -> each.token().headers().values().stream())
                .toList());
    grant = next;
    reportedId = loaded ? reportedId : next.id();
    headers = Future.succeededFuture(next.token().headers());
  }

  @Override
  public String redact(String text) {
    return secrets.redact(text);
  }
}
