package dev.patchbay.console.access;

import dev.patchbay.access.Key;
import dev.patchbay.access.Keys;
import dev.patchbay.admin.KeyAdmin;
import dev.patchbay.clients.GatewayEntry;
import dev.patchbay.clients.RemoteEntry;
import dev.patchbay.config.Config;
import dev.patchbay.console.Formats;
import dev.patchbay.console.Paged;
import dev.patchbay.console.Reply;
import dev.patchbay.console.Role;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.endpoint.Door;
import dev.patchbay.protocol.Identity;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries that connect clients, and the workspace's keys. */
public record ClientPages(KeyAdmin keys, Door door, GatewayEntry launcher) {

  public void register(Routes routes) {
    routes.get("/clients", this::page);
    routes.only(Role.ADMIN).post("/clients/keys", this::create);
    routes.only(Role.ADMIN).post("/clients/keys/:id/revoke", this::revoke);
  }

  private Reply page(Visit visit) {
    Config config = keys.running().config();
    boolean hasProvider = config.settings().hosting().identityProvider() != null;
    boolean isOpen =
        !door.requiresKey()
            && !door.access().hasCredentials()
            && !hasProvider
            && config.settings().hosting().publicUrl() == null;
    boolean needsNoKey = isOpen && visit.workspace().equals(config.activeWorkspace());
    return View.of("access/clients")
        .with("entry", entry(visit, needsNoKey || hasProvider ? null : "YOUR_KEY"))
        .with("isOpen", isOpen)
        .with("hasProvider", hasProvider)
        .with("keys", Paged.of(visit.isAdmin() ? keys.all(visit.identity()) : List.of(), visit));
  }

  /** Only the operator is likely to be on this machine, or should learn its paths. */
  private RemoteEntry entry(Visit visit, @Nullable String key) {
    return new RemoteEntry(
        visit.baseUrl() + "/w/" + Formats.inUrl(visit.workspace()) + "/mcp",
        key,
        visit.isOperator() ? launcher : GatewayEntry.ON_PATH);
  }

  private Reply create(Visit visit) {
    String user = visit.text("user").strip();
    String tools = visit.text("tools").strip();
    long days = Math.min(visit.number("days", 0), 36_500);
    Keys.Issued issued =
        keys.create(
            visit.identity(),
            user.isEmpty() ? null : user,
            tools.isEmpty() ? Identity.EVERY_TOOL : List.of(tools.split("[\\s,]+")),
            visit.flag("admin"),
            days == 0 ? Key.NEVER : Instant.now().plus(Duration.ofDays(days)).toEpochMilli());
    return View.of("access/issued")
        .with("issued", issued)
        .with("entry", entry(visit, issued.secret()));
  }

  private Reply revoke(Visit visit) {
    keys.revoke(visit.identity(), visit.text("id"));
    return Reply.RELOAD.saying("Revoked the key " + visit.text("id") + ".");
  }
}
