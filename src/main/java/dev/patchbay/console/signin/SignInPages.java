package dev.patchbay.console.signin;

import dev.patchbay.config.Config;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Proof;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.Sessions;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.endpoint.Access;
import dev.patchbay.io.Futures;
import dev.patchbay.oauth.UserSignIn;
import dev.patchbay.protocol.Identity;
import io.vertx.core.Context;
import java.util.function.Supplier;

/** Signing in with a link or a key, switching workspaces, and signing out. */
public record SignInPages(
    Sessions sessions, OperatorLinks links, Access keys, Context loop, Supplier<Config> config) {

  public void register(Routes routes) {
    Routes open = routes.only(Role.ANYONE);
    open.get("/sign-in", this::form);
    open.post("/sign-in/link", this::withLink);
    open.post("/sign-in/key", this::withKey);
    routes.post("/sign-out", visit -> sessions.end(visit, Reply.redirect("/sign-in")));
    routes.post("/frame/workspace", this::switchWorkspace);
  }

  /** A link only shows a button here, since previews and scanners follow links too. */
  private Reply form(Visit visit) {
    return visit.isSignedIn() && visit.text("link").isEmpty()
        ? Reply.redirect(next(visit))
        : View.of("signin/form").with("hasProvider", UserSignIn.isOffered(config.get().settings()));
  }

  private Reply withLink(Visit visit) {
    if (!links.redeem(visit.text("link"))) {
      throw Problem.invalid(
          "This link has been used, or has expired. Run 'patchbay console' for a new one.");
    }
    return sessions.start(visit, Proof.OF_OPERATOR, Reply.redirect("/"));
  }

  private Reply withKey(Visit visit) {
    Identity holder =
        Futures.await(loop, () -> keys.identify(visit.text("key").strip()))
            .orElseThrow(() -> Problem.invalid("The key is unknown, revoked or expired."));
    return sessions.start(visit, Proof.ofKey(holder), Reply.redirect(next(visit)));
  }

  private Reply switchWorkspace(Visit visit) {
    if (!visit.workspaces().contains(visit.text("workspace"))) {
      throw Problem.forbidden("That workspace is not open to you.");
    }
    sessions.choose(visit, visit.text("workspace"));
    return Reply.redirect(next(visit));
  }

  /** Where the visitor was going, if that is in the console. */
  static String next(Visit visit) {
    return withinConsole(visit.text("next"));
  }

  static String withinConsole(String address) {
    return address.matches("/[a-z][!-~]{0,1000}") ? address : "/";
  }
}
