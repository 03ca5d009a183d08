package dev.patchbay.admin;

import dev.patchbay.config.Glob;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.oauth.Authorizer;
import dev.patchbay.oauth.ServerAccount;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.Scope;
import java.util.List;

/** The sign-ins to servers that someone may manage: their own, and an admin the workspace's. */
public record Accounts(Running running, Authorizer authorizer) {

  /** One sign-in, whether or not it has been made. */
  public record Account(ServerConfig server, Scope scope, ServerAccount standing) {}

  /** The user is their own, but the operator also acts for the clients that have no key. */
  public List<Account> of(Identity who, String user) {
    boolean isForLocal = Running.isOperator(who) && user.equals(Identity.LOCAL.user());
    if (!user.equals(who.user()) && !isForLocal) {
      throw RpcException.forbidden(
          "This link is for another user, and you are signed in as '"
              + who.user()
              + "'. Sign out, and open it again.");
    }
    String workspace = running.workspaceOf(who);
    return running.servers(workspace).stream()
        .filter(server -> server.isEnabled() && Authorizer.takesSignIn(server))
        .filter(server -> who.admin() || (server.isPersonal() && mayReach(who, server)))
        .map(server -> account(server, Scope.of(server, workspace, user)))
        .toList();
  }

  public Account one(Identity who, String user, String server) {
    return of(who, user).stream()
        .filter(account -> account.server.name().equals(server))
        .findFirst()
        .orElseThrow(
            () ->
                RpcException.forbidden(
                    "There is no server '" + server + "' to which you can sign in."));
  }

  private Account account(ServerConfig server, Scope scope) {
    return new Account(
        server, scope, authorizer.account(scope, server.name(), (Target.Remote) server.target()));
  }

  /** Its tools are not known before the sign-in, so its prefix has to tell. */
  private static boolean mayReach(Identity who, ServerConfig server) {
    String start = server.prefix().isEmpty() ? "" : server.prefix() + "__";
    return who.tools().stream()
        .anyMatch(
            pattern ->
                pattern.startsWith(start)
                    || (pattern.contains("*")
                        && start.startsWith(Glob.of(pattern).pieces().get(0))));
  }
}
