package dev.patchbay.admin;

import dev.patchbay.activity.Installs;
import dev.patchbay.clients.OwnEntry;
import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Egress;
import dev.patchbay.config.PastedConfig;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.registry.Installation;
import dev.patchbay.servers.StoredServer;
import dev.patchbay.servers.StoredServers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Adds, changes and removes the stored servers of an admin's workspace. What the operator supplies
 * is trusted as in a file. All else is taken verbatim, and held to the allowed hosts and commands.
 */
public record ServerAdmin(Running running, StoredServers stored, Map<String, String> environment) {

  /** The entry is as in {@code mcpServers}. */
  public void add(Identity who, String name, Fields entry) {
    stored.add(List.of(understanding(entry, checkedNew(who, name, entry))));
    running.catchUp();
  }

  /**
   * What became of a pasted config.
   *
   * @param leftOut a sentence for each entry that was not added
   */
  public record Pasted(List<String> added, List<String> leftOut) {}

  /** Adds those servers of any client's config that can be used. */
  public Pasted paste(Identity who, String text) {
    String workspace = running.managedBy(who);
    PastedConfig config = PastedConfig.read(text);
    List<StoredServer> usable = new ArrayList<>();
    List<String> leftOut = new ArrayList<>(config.leftOut());
    config
        .entries()
        .forEach(
            (name, json) -> {
              try {
                Fields entry = Json.parse(json).fields();
                boolean enabled =
                    !entry.isTrue("disabled")
                        && !"false".equals(String.valueOf(entry.get("enabled")));
                StoredServer server =
                    checkedNew(who, name, entry.without(List.of("disabled", "enabled")));
                if (OwnEntry.is(targetOf(server), running.config().settings().hosting())) {
                  throw new ConfigException("It is Patchbay itself.");
                }
                usable.add(
                    new StoredServer(workspace, name, server.entry(), server.trusted(), enabled));
              } catch (ConfigException | RpcException e) {
                leftOut.add("'" + name + "' is left out. " + e.getMessage());
              }
            });
    if (!usable.isEmpty()) {
      stored.add(usable);
      running.catchUp();
    }
    return new Pasted(usable.stream().map(StoredServer::name).toList(), leftOut);
  }

  /** A registry's entry is never trusted, whoever installs it. */
  public void install(Identity who, String name, Installation installation) {
    String workspace = running.managedBy(who);
    Installation.save(
        installation.asServer(
            workspace, freeName(workspace, name), stored.store().home(), environment, egress()),
        stored);
    running.catchUp();
  }

  private StoredServer checkedNew(Identity who, String name, Fields entry) {
    String workspace = running.managedBy(who);
    StoredServer server =
        new StoredServer(
            workspace,
            freeName(workspace, name),
            StoredServer.withPresentPath(entry, environment),
            Running.isOperator(who),
            true);
    if (!server.trusted()) {
      entry.forEach((key, value) -> ServerEdits.checkKey(server, key));
    }
    return checked(server);
  }

  private String freeName(String workspace, String name) {
    if (running.config().workspaces().getOrDefault(workspace, List.of()).stream()
        .anyMatch(server -> server.name().equals(name))) {
      throw new ConfigException("There is a server '" + name + "' already. Choose another name.");
    }
    return StoredServer.checkName(name);
  }

  private StoredServer checked(StoredServer server) {
    if (targetOf(server) instanceof Target.Unusable unusable) {
      String reason =
          unusable
              .reason()
              .replaceFirst(
                  "^the store(:\\d+)?: (server "
                      + Pattern.quote("'" + server.name() + "'")
                      + ": (\"tools\": .*\": )?)?",
                  "");
      throw new ConfigException(Character.toUpperCase(reason.charAt(0)) + reason.substring(1));
    }

    return server;
  }

  /** A misspelt key would otherwise be taken, and do nothing. */
  private StoredServer understanding(Fields given, StoredServer server) {
    List<String> keys = new ArrayList<>();
    given.forEach((key, value) -> keys.add(key));
    server.refuseIgnored(keys, stored.store().home(), environment);
    return server;
  }

  private Target targetOf(StoredServer server) {
    return server.toConfig(stored.store().home(), environment, egress()).target();
  }

  private Egress egress() {
    return running.config().settings().egress();
  }

  /** The patch is a JSON merge patch of the entry: objects are merged, and null removes a key. */
  public void change(Identity who, String name, Fields patch) {
    edit(who, name, entry -> patch);
  }

  /** Offers or hides a tool, by the server's own name for it. */
  public void switchTool(Identity who, String name, String tool, boolean offered) {
    edit(
        who,
        name,
        entry ->
            Fields.of(
                "hide",
                Json.arrayOfText(
                    Stream.concat(
                            entry.elements("hide").stream()
                                .map(Json::plain)
                                .filter(other -> !other.equals(tool)),
                            offered ? Stream.of() : Stream.of(tool))
                        .toList())));
  }

  private void edit(Identity who, String name, UnaryOperator<Fields> patchFor) {
    stored.edit(
        storedIn(who, name),
        name,
        server -> {
          Fields patch = patchFor.apply(server.entry());
          Fields entry = ServerEdits.apply(who, server, patch);
          return understanding(
              patch, checked(server.withEntry(StoredServer.withPresentPath(entry, environment))));
        });
    running.catchUp();
  }

  public void setEnabled(Identity who, String name, boolean enabled) {
    stored.setEnabled(storedIn(who, name), name, enabled);
    running.catchUp();
  }

  public void remove(Identity who, String name) {
    String workspace = storedIn(who, name);
    stored.remove(workspace, name);
    new Installs(stored.store()).removed(workspace, name);
    running.catchUp();
  }

  /** Gives the workspace, if the server is one that can be changed from here. */
  private String storedIn(Identity who, String name) {
    String workspace = running.managedBy(who);
    if (running.server(workspace, name).source() != ServerConfig.Source.STORE) {
      throw new ConfigException(
          "'" + name + "' is not a stored server. Change it where it comes from.");
    }
    return workspace;
  }
}
