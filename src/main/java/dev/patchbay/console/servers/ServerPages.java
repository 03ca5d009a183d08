package dev.patchbay.console.servers;

import dev.patchbay.admin.ServerAdmin;
import dev.patchbay.admin.ServerWatch;
import dev.patchbay.console.Formats;
import dev.patchbay.console.Paged;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Set;

/** The list of servers, and each server's state, tools and changed definitions. */
public record ServerPages(ServerWatch watch, ServerAdmin admin) {

  public void register(Routes all) {
    Routes routes = all.only(Role.ADMIN);
    routes.get("/servers", visit -> list("servers/index", visit));
    routes.live("/servers/rows", visit -> list("servers/rows", visit));
    routes.get("/servers/status", visit -> about("servers/status", visit));
    routes.live("/servers/health", visit -> about("servers/health", visit));
    routes.get("/servers/settings", visit -> about("servers/settings", visit));
    routes.get("/servers/tools", this::tools);
    routes.get("/servers/review", this::review);
    routes.post("/servers/restart", this::restart);
    routes.post("/servers/approve", this::approve);
    routes.post("/servers/switch-tool", this::switchTool);
    routes.post("/servers/reword-tool", this::rewordTool);
  }

  private View list(String template, Visit visit) {
    return View.of(template)
        .with(
            "servers",
            watch.all(visit.identity()).stream().map(status -> view(visit, status)).toList());
  }

  private View about(String template, Visit visit) {
    return View.of(template).with("server", view(visit, named(visit)));
  }

  private ServerStatus named(Visit visit) {
    return watch.one(visit.identity(), visit.text("name"));
  }

  private ServerView view(Visit visit, ServerStatus status) {
    return new ServerView(status, watch.awaitsReview(visit.identity(), status));
  }

  private Reply tools(Visit visit) {
    List<ToolRow> matching =
        rows(visit).stream().filter(tool -> tool.mentions(visit.text("q"))).toList();
    return about("servers/tools", visit).with("tools", Paged.of(matching, visit));
  }

  private List<ToolRow> rows(Visit visit) {
    return ToolRow.of(named(visit), watch.running().config().settings().maxNameLength());
  }

  private Reply review(Visit visit) {
    return about("servers/review", visit)
        .with("changes", Paged.of(watch.withheld(visit.identity(), visit.text("name")), visit));
  }

  private Reply restart(Visit visit) {
    watch.restart(visit.identity(), visit.text("name"));
    return Reply.NOTHING.saying("Restarting.");
  }

  private Reply approve(Visit visit) {
    Set<String> seen = Set.copyOf(visit.texts("change"));
    watch.approve(visit.identity(), visit.text("name"), seen);
    return Reply.RELOAD.saying("Approved " + Formats.count(seen.size(), "tool") + ".");
  }

  private Reply switchTool(Visit visit) {
    admin.switchTool(
        visit.identity(), visit.text("name"), visit.text("tool"), visit.flag("offered"));
    return row(visit);
  }

  private Reply rewordTool(Visit visit) {
    Fields words =
        Fields.of("name", EntryForm.textOrNull(visit.text("newName")))
            .with("description", EntryForm.textOrNull(visit.text("newDescription")));
    admin.change(
        visit.identity(),
        visit.text("name"),
        Fields.of("tools", Fields.of(visit.text("tool"), words)));
    return row(visit).saying("Saved.");
  }

  private Reply row(Visit visit) {
    return rows(visit).stream()
        .filter(tool -> tool.key().equals(visit.text("tool")))
        .<Reply>map(tool -> about("servers/tool", visit).with("tool", tool))
        .findFirst()
        .orElse(Reply.RELOAD);
  }
}
