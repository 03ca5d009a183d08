package dev.patchbay.console.access;

import dev.patchbay.admin.Accounts;
import dev.patchbay.console.Formats;
import dev.patchbay.console.Problem;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Routes;
import dev.patchbay.console.Tickets;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.oauth.ConsoleSignIn;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Changes;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Signing in to servers: each user with their own account, and an admin for the workspace. */
public record ConnectionPages(Accounts accounts, Tickets tickets, Changes changes) {

  public void register(Routes routes) {
    routes.get("/connections", this::page);
    routes.post("/connections/sign-in", this::begin);
    routes.get(ConsoleSignIn.CALLBACK_PATH, this::finish);
    routes.post("/connections/token", this::useToken);
    routes.post("/connections/sign-out", this::signOut);
  }

  /** A link from a call names its server, its workspace and its user. */
  private Reply page(Visit visit) {
    String wanted = visit.text("server");
    String workspace = visit.text("workspace");
    if (!workspace.isEmpty() && !workspace.equals(visit.workspace())) {
      if (!visit.workspaces().contains(workspace)) {
        throw Problem.forbidden("This link is for another workspace. Sign out, and open it again.");
      }
      return View.of("access/elsewhere");
    }
    return View.of("access/connections")
        .with(
            "accounts",
            wanted.isEmpty()
                ? accounts.of(visit.identity(), userIn(visit))
                : List.of(named(visit)));
  }

  private static String userIn(Visit visit) {
    return visit.text("user").isEmpty() ? visit.identity().user() : visit.text("user");
  }

  private Accounts.Account named(Visit visit) {
    return accounts.one(visit.identity(), userIn(visit), visit.text("server"));
  }

  private Reply begin(Visit visit) throws IOException {
    Accounts.Account account = named(visit);
    String state = Tickets.newToken();
    Optional<ConsoleSignIn.Begun> begun =
        new ConsoleSignIn(account.standing()).begin(visit.baseUrl(), state);
    if (begun.isEmpty()) {
      return signedIn(account);
    }
    tickets.issue(
        purposeFor(visit),
        state,
        begun
            .get()
            .saved()
            .with("server", account.server().name())
            .with("user", userIn(visit))
            .toString());
    return Reply.redirect(begun.get().page().toString());
  }

  private Reply finish(Visit visit) throws IOException {
    Fields saved =
        Json.parse(
                tickets
                    .redeem(purposeFor(visit), visit.text("state"))
                    .orElseThrow(
                        () ->
                            Problem.invalid(
                                "This sign-in is not yours, or is over. Start it again from Connections.")))
            .fields();
    Accounts.Account account =
        accounts.one(
            visit.identity(),
            Objects.toString(saved.text("user")),
            Objects.toString(saved.text("server")));
    new ConsoleSignIn(account.standing()).finish(saved, visit.parameters());
    return signedIn(account);
  }

  /** So nobody can have another person finish a sign-in, and get that person's account. */
  private static String purposeFor(Visit visit) {
    return "connection " + Json.arrayOfText(List.of(visit.workspace(), visit.identity().user()));
  }

  private Reply useToken(Visit visit) throws IOException {
    Accounts.Account account = named(visit);
    if (visit.text("token").isBlank()) {
      throw Problem.invalid("No token was given.");
    }
    String header = visit.text("header").strip();
    account.standing().useToken(header.isEmpty() ? "Authorization" : header, visit.text("token"));
    return signedIn(account);
  }

  private Reply signedIn(Accounts.Account account) {
    changes.caughtUp().join();
    return Reply.redirect(
        "/connections?server="
            + Formats.inUrl(account.server().name())
            + "&user="
            + Formats.inUrl(Objects.toString(account.scope().user(), "")));
  }

  private Reply signOut(Visit visit) {
    named(visit).standing().logOut();
    changes.caughtUp().join();
    return Reply.RELOAD.saying("Signed out of '" + visit.text("server") + "'.");
  }
}
