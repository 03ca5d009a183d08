package dev.patchbay.console.access;

import dev.patchbay.admin.WorkspaceAdmin;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.Sessions;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;

/** The operator's page of workspaces. */
public record WorkspacePages(WorkspaceAdmin admin, Sessions sessions) {

  public void register(Routes all) {
    Routes routes = all.only(Role.OPERATOR);
    routes.get(
        "/workspaces",
        visit -> View.of("access/workspaces").with("workspaces", admin.all(visit.identity())));
    routes.post("/workspaces", this::create);
    routes.post("/workspaces/activate", this::activate);
    routes.post("/workspaces/remove", this::remove);
  }

  private Reply create(Visit visit) {
    String name = visit.text("name").strip();
    admin.create(visit.identity(), name);
    sessions.choose(visit, name);
    return Reply.redirect("/servers").saying("Created '" + name + "', and switched to it.");
  }

  private Reply activate(Visit visit) {
    admin.activate(visit.identity(), visit.text("name"));
    return Reply.RELOAD.saying("'" + visit.text("name") + "' is active.");
  }

  private Reply remove(Visit visit) {
    boolean isGone = admin.remove(visit.identity(), visit.text("name"));
    return Reply.RELOAD.saying(
        isGone
            ? "Removed."
            : "Its data and keys are gone. The config file still has it; remove it there too.");
  }
}
