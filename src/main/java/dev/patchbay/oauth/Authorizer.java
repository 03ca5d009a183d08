package dev.patchbay.oauth;

import dev.patchbay.config.Egress;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.io.Background;
import dev.patchbay.net.Web;
import dev.patchbay.net.WebRequest;
import dev.patchbay.upstream.Credentials;
import dev.patchbay.upstream.Scope;
import io.vertx.core.Context;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives each remote server the credentials of the workspace or user that it is run for. */
public final class Authorizer implements Credentials.Source, AutoCloseable {
  /** Hears of what concerns the rest of Patchbay. */
  public interface Listener {
    /** On the event loop: someone has signed in or out, in another process. */
    default void signInChanged(Scope scope, String server) {}

    /** On another thread, and once for each grant. */
    default void revoked(Scope scope, String server, String loginCommand) {}
  }

  /**
   * How a missing sign-in is made up for.
   *
   * @param person is sent to the browser when a server needs it; null to name the command instead
   * @param loginArguments what {@code patchbay login} needs to find a server
   * @param preload whether to look for a token before the server asks for one
   */
  public record Manner(
      @Nullable Person person, BiFunction<Scope, String, String> loginArguments, boolean preload) {}

  private final Context loop;
  private final Web web;
  private final Supplier<Egress> egress;
  private final Grants grants;
  private final Manner manner;
  private final Listener listener;
  private final Map<Holder, HeldToken> tokens = new HashMap<>();
  private final Background reader = new Background("grants");
  private final ReadWriteLock renewing = new ReentrantReadWriteLock();
  private volatile @Nullable String console;

  public Authorizer(
      Context loop,
      Web web,
      Supplier<Egress> egress,
      Grants grants,
      Manner manner,
      Listener listener) {
    this.loop = loop;
    this.web = web;
    this.egress = egress;
    this.grants = grants;
    this.manner = manner;
    this.listener = listener;
  }

  /** The plugged.in App signs in to its servers itself. */
  public static boolean takesSignIn(ServerConfig server) {
    return server.target() instanceof Target.Remote remote
        && !remote.hasOwnAuthorization()
        && server.source() != ServerConfig.Source.HOSTED;
  }

  /** From now on, a user who has to sign in is led to the console at this URL. */
  public void linkTo(String baseUrl) {
    console = baseUrl;
  }

  /** The link holds no secret: the page is shown only to the user whom it names. */
  @Override
  public @Nullable String signInPage(Scope scope, ServerConfig server) {
    return console == null || scope.user() == null
        ? null
        : "%s/connections?server=%s&workspace=%s&user=%s"
            .formatted(
                console,
                WebRequest.escape(server.name()),
                WebRequest.escape(scope.workspace()),
                WebRequest.escape(scope.user()));
  }

  @Override
  public @Nullable Credentials of(Scope scope, ServerConfig server) {
    if (!takesSignIn(server)) {
      return null;
    }
    Target.Remote remote = (Target.Remote) server.target();
    return tokens.compute(
        new Holder(scope, server.name(), remote.url()),
        (holder, held) -> {
          if (held != null && held.account.server.equals(remote)) {
            return held;
          }
          ServerAccount account = account(scope, server.name(), remote);
          return new HeldToken(
              loop, reader::run, account, new Recovery(account, this), manner.preload);
        });
  }

  public ServerAccount account(Scope scope, String name, Target.Remote server) {
    return new ServerAccount(
        new Holder(scope, name, server.url()),
        server,
        grants,
        () -> ProviderHttp.forServer(web, egress.get(), server));
  }

  /** Call after each {@link Grants#TOPIC}, from any thread. */
  public void reload() {
    loop.runOnContext(
        now ->
            tokens.forEach(
                (holder, token) ->
                    token
                        .reload()
                        .onSuccess(
                            changed -> {
                              if (changed) {
                                listener.signInChanged(holder.scope(), holder.server());
                              }
                            })));
  }

  @Nullable Person person() {
    return manner.person;
  }

  String loginCommand(Holder holder) {
    return "patchbay login " + manner.loginArguments.apply(holder.scope(), holder.server());
  }

  void revoked(Holder holder, String loginCommand) {
    listener.revoked(holder.scope(), holder.server(), loginCommand);
  }

  /**
   * A refresh that was cut off could lose the only refresh token that works, so an exit waits for
   * it.
   */
  interface Renewal {
    Grant run() throws IOException;
  }

  Grant unlessClosing(Renewal renewal) throws IOException {
    if (!renewing.readLock().tryLock()) {
      throw new OAuthException("Patchbay is stopping.");
    }
    try {
      return renewal.run();
    } finally {
      renewing.readLock().unlock();
    }
  }

  @Override
  public void close() {
    try {
      var unused =
          renewing.writeLock().tryLock(ProviderHttp.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
