package dev.patchbay.console.signin;

import dev.patchbay.config.Config;
import dev.patchbay.console.Cookie;
import dev.patchbay.console.Formats;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Proof;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.Sessions;
import dev.patchbay.console.Tickets;
import dev.patchbay.console.Visit;
import dev.patchbay.net.Web;
import dev.patchbay.oauth.UserSignIn;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Signing in through the identity provider. What is under way is kept in a cookie, so a stranger
 * stores nothing, any node can finish it, and no other browser can.
 */
public record ProviderPages(Sessions sessions, Web web, Supplier<Config> config) {

  public void register(Routes routes) {
    Routes open = routes.only(Role.ANYONE);
    open.post("/sign-in/provider", this::begin);
    open.get(UserSignIn.CALLBACK_PATH, this::finish);
  }

  private Reply begin(Visit visit) throws IOException {
    String state = Tickets.newToken();
    String verifier = Tickets.newToken();
    return cookieOf(state)
        .set(
            Reply.redirect(signIn(visit).page(state, verifier).toString()),
            verifier + ":" + Formats.inUrl(SignInPages.next(visit)),
            Tickets.LIFETIME);
  }

  private Reply finish(Visit visit) throws IOException {
    String[] kept =
        cookieOf(visit.text("state"))
            .in(visit)
            .filter(value -> value.matches("\\w{48}:[\\w%.-]+"))
            .orElseThrow(
                () ->
                    Problem.invalid(
                        "This sign-in did not begin in this browser, or has taken too long."))
            .split(":", 2);
    Proof proof = Proof.ofClaims(signIn(visit).finish(kept[0], visit.parameters()));
    String next = SignInPages.withinConsole(URLDecoder.decode(kept[1], StandardCharsets.UTF_8));
    return cookieOf(visit.text("state"))
        .set(sessions.start(visit, proof, Reply.redirect(next)), "", Duration.ZERO);
  }

  private UserSignIn signIn(Visit visit) {
    return new UserSignIn(web, config.get().settings(), visit.ownUrl());
  }

  private static Cookie cookieOf(String state) {
    return new Cookie("patchbay-sign-in-" + state);
  }
}
