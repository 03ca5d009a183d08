package dev.patchbay.admin;

import dev.patchbay.config.Config;
import dev.patchbay.config.ConfigException;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.servers.StoredWorkspaces;
import java.util.List;

/** Makes, activates and removes workspaces, which only the operator may do. */
public record WorkspaceAdmin(Running running, StoredWorkspaces stored) {

  /** A workspace, with the number of its servers. */
  public record Summary(String name, boolean active, int servers) {}

  public List<Summary> all(Identity who) {
    Config config = configFor(who);
    return config.workspaces().keySet().stream()
        .map(
            name ->
                new Summary(
                    name, name.equals(config.activeWorkspace()), running.servers(name).size()))
        .toList();
  }

  public void create(Identity who, String name) {
    if (configFor(who).workspaces().containsKey(name)) {
      throw new ConfigException(
          "There is a workspace '" + name + "' already. Choose another name.");
    }
    stored.create(name);
    running.catchUp();
  }

  public void activate(Identity who, String name) {
    stored.use(configFor(who).requireWorkspace(name));
    running.catchUp();
  }

  /** Whether it is gone, as it is unless the config file has it too. */
  public boolean remove(Identity who, String name) {
    stored.remove(configFor(who).requireWorkspace(name));
    running.catchUp();
    return !running.config().workspaces().containsKey(name);
  }

  private Config configFor(Identity who) {
    if (!Running.isOperator(who)) {
      throw RpcException.forbidden("Only the operator may manage workspaces.");
    }
    return running.config();
  }
}
