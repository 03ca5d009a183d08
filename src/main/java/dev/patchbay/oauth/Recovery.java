package dev.patchbay.oauth;

import dev.patchbay.io.Sweep;
import dev.patchbay.upstream.Challenge;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Decides what to do when a server turns a token away, or there is none. One thread at a time uses
 * it.
 */
final class Recovery {
  private static final long RENEWAL_GAP_MILLIS = 5000;
  private static final int MAX_SIGN_INS = 3;
  private static final long SIGN_IN_WINDOW_MILLIS = 10 * 60_000;

  private final ServerAccount account;
  private final Authorizer authorizer;
  private final Queue<Long> signedInAt = new ArrayDeque<>();
  private Token lastRenewed = Token.NONE;
  private long renewedAt;
  private @Nullable String failedSignIn;

  Recovery(ServerAccount account, Authorizer authorizer) {
    this.account = account;
    this.authorizer = authorizer;
  }

  /**
   * Gives a grant that is worth another try. A failure's message reads on from the server's name.
   */
  Grant after(Challenge challenge, Map<String, String> sent) throws IOException {
    Grant stored = account.stored();
    if (stored.token().isPresent() && !stored.token().headers().equals(sent)) {
      return stored;
    }
    if (challenge.wantsMoreScope()) {
      return stepUp(stored, challenge);
    }
    // A server that refuses a token made a moment ago will refuse the next one too.
    boolean justRenewed =
        stored.token().isPresent()
            && stored.token().equals(lastRenewed)
            && !lastRenewed.hasExpired()
            && Sweep.now() - renewedAt < RENEWAL_GAP_MILLIS;
    if (account.canRenew(stored) && !justRenewed) {
      Grant renewed = renew(stored.token(), challenge);
      lastRenewed = renewed.token();
      renewedAt = Sweep.now();
      if (renewed.token().isPresent()) {
        return renewed;
      }
    }
    return signIn(
        challenge,
        List.of(),
        "answered HTTP 401, and needs a sign-in. Run '"
            + loginCommand()
            + "', or check its credentials, such as Authorization in its \"headers\".");
  }

  Grant renew(Token stale, Challenge challenge) throws IOException {
    Runnable onRevoked = () -> authorizer.revoked(account.holder, loginCommand());
    try {
      return authorizer.unlessClosing(
          () -> {
            Grant grant = account.renew(stale, challenge, onRevoked);
            // What another process has renewed may be old by now as well.
            return grant.token().hasExpired() && account.canRenew(grant)
                ? account.renew(grant.token(), challenge, onRevoked)
                : grant;
          });
    } catch (IOException e) {
      throw new OAuthException("needs a new token, and got none. " + e.getMessage());
    }
  }

  /** Asking again for what has been asked for already could go on for ever. */
  private Grant stepUp(Grant stored, Challenge challenge) throws IOException {
    List<String> needed = Scopes.parse(challenge.parameter("scope").orElse(""));
    String refusal =
        "answered HTTP 403, for want of the scope '"
            + OAuthException.quote(String.join(" ", needed))
            + "'. ";
    if (stored.token().isPresent() && stored.scopes().containsAll(needed)) {
      throw new OAuthException(
          refusal + "Patchbay has asked for all that it names, so the account lacks that right.");
    }
    if (account.server.signIn().asItself()) {
      return renew(stored.token(), challenge);
    }
    if (!stored.wantedScopes().containsAll(needed)) {
      account.noteWanted(needed);
    }
    return signIn(challenge, needed, refusal + "Run '" + loginCommand() + "' to grant it.");
  }

  /** After a sign-in has failed, no other opens the browser unasked. */
  private Grant signIn(Challenge challenge, List<String> scopes, String otherwise)
      throws IOException {
    Person person = authorizer.person();
    signedInAt.removeIf(time -> time < Sweep.now() - SIGN_IN_WINDOW_MILLIS);
    if (person != null
        && failedSignIn == null
        && signedInAt.size() < MAX_SIGN_INS
        && !account.server.signIn().asItself()) {
      try {
        Optional<Grant> grant = account.signIn(person, challenge, scopes);
        if (grant.isPresent()) {
          signedInAt.add(Sweep.now());
          return grant.get();
        }
      } catch (IOException e) {
        failedSignIn = e.getMessage();
      }
    }
    throw new OAuthException(
        otherwise + (failedSignIn == null ? "" : " The last sign-in failed: " + failedSignIn));
  }

  private String loginCommand() {
    return authorizer.loginCommand(account.holder);
  }
}
