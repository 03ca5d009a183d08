package dev.patchbay.hosted;

import dev.patchbay.builtin.Backend;
import dev.patchbay.builtin.BuiltinServer;
import dev.patchbay.builtin.Prompt;
import dev.patchbay.config.Appearance;
import dev.patchbay.config.Config;
import dev.patchbay.config.Egress;
import dev.patchbay.config.Secrets;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.Monitor;
import dev.patchbay.io.Background;
import dev.patchbay.io.Digests;
import dev.patchbay.net.Web;
import dev.patchbay.net.WebRequest;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.store.Store;
import dev.patchbay.store.Vault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One account of the plugged.in App, joined to one workspace. */
public final class Hosted implements Monitor, AutoCloseable {
  private static final Prompt HELP =
      new Prompt(
          "pluggedin_proxy_capabilities",
          "What this gateway offers, and how to use it",
          List.of(
              new Appearance.Instruction(
                  "user",
                  """
      This gateway joins the MCP servers of a plugged.in account. A server's tool is named server__tool, \
      and pluggedin_discover_tools lists them all. The other pluggedin_ tools search, read and write the \
      account's documents, and send and manage its notifications. A prompt named pluggedin_instruction_ \
      holds the account's instructions for one server.""")),
          null);

  private final Account account;
  private final String workspace;
  private final App app;
  private final HostedServers servers;
  private final HostedActivity activity;
  private final Background thread = new Background("hosted-discovery");
  private volatile Map<String, Reported> reported = Map.of();
  private volatile List<Prompt> instructions = List.of();

  /** A server as the App knows it. */
  private record Reported(String title, String uuid, Secrets secrets) {}

  public Hosted(
      Account account, String workspace, Web web, Egress egress, Store store, Vault vault) {
    this.account = account;
    this.workspace = workspace;
    this.app = new App(account, web, egress);
    this.servers = new HostedServers(app, account, store, vault);
    this.activity = new HostedActivity(app);
  }

  /** Returns when the servers are known, or the App has had its time. */
  public void start(Runnable onChange) {
    servers.start(onChange);
  }

  public String workspace() {
    return workspace;
  }

  /** The account's key is a key to this workspace too. */
  public Map<String, Identity> key() {
    // What was opened with one key, such as a session of the console, is not to outlast it.
    String id = "pluggedin-" + Digests.sha256(account.key()).substring(0, 8);
    return Map.of(
        account.key(), new Identity(id, "pluggedin", workspace, Identity.EVERY_TOOL, false));
  }

  /** With the instructions of the servers that were last added to a config. */
  public Backend tools() {
    return new HostedTools(app, instructions);
  }

  public Prompt help() {
    return HELP;
  }

  public Config addTo(Config config) {
    Set<String> taken =
        config.workspaces().getOrDefault(workspace, List.of()).stream()
            .map(ServerConfig::name)
            .collect(Collectors.toSet());
    Map<String, Reported> own = new HashMap<>(reported);
    List<ServerConfig> configs = new ArrayList<>();
    List<Prompt> offered = new ArrayList<>();
    for (HostedServer server : servers.current()) {
      ServerConfig guarded =
          config
              .settings()
              .egress()
              .guard(
                  server.toConfig(account.prefixesTools()), List.of(account.baseUrl().getHost()));
      configs.add(guarded);
      own.put(server.slug(), new Reported(server.title(), server.uuid(), guarded.secrets()));
      if (!taken.contains(server.slug())) {
        offered.add(Prompt.instructionsOf(guarded, server.title()));
      }
    }
    own.keySet().removeAll(taken);
    reported = own;
    instructions = List.copyOf(offered);
    return config.plus(workspace, configs);
  }

  /** The App keeps lists of its own, for its pages. */
  public void rediscover(Set<String> names) {
    List<String> uuids =
        servers.current().stream()
            .filter(server -> names.contains(server.slug()))
            .map(HostedServer::uuid)
            .toList();
    String which =
        names.size() == 1 && uuids.size() == 1 && servers.current().size() > 1
            ? WebRequest.escape(uuids.get(0))
            : "all";
    servers.refreshSoon();
    if (!uuids.isEmpty() && app.budget.take(Budget.Need.ACTIVITY)) {
      thread.run(
          () -> {
            try {
              app.send(
                  "POST",
                  "/discover/" + which,
                  Fields.EMPTY.with("force_refresh", true),
                  Duration.ofSeconds(30));
            } catch (IOException e) {
              throw new UncheckedIOException(e.getMessage(), e);
            }
          });
    }
  }

  /** The App hears of its own servers and of the built-in tools, and of nothing else. */
  @Override
  public void called(CallRecord call) {
    if (!call.workspace().equals(workspace)
        || call.outcome() == CallRecord.Outcome.INPUT_REQUIRED) {
      return;
    }
    Reported server = reported.get(call.server());
    if (server != null) {
      activity.report(call, server.title, server.uuid, server.secrets);
      if (call.outcome() == CallRecord.Outcome.ERROR) {
        servers.refreshSoon();
      }
    } else if (call.server().equals(BuiltinServer.NAME) && call.kind() == CallRecord.Kind.TOOL) {
      activity.report(call, "Patchbay", builtinId(call.item()), new Secrets(List.of()));
    }
  }

  private static String builtinId(String tool) {
    return "pluggedin_"
        + Stream.of("rag", "notification", "document")
            .filter(tool::contains)
            .map(word -> word.equals("rag") ? word : word + "s")
            .findFirst()
            .orElse("discovery");
  }

  @Override
  public void serverDown(String inWorkspace, String server, String report) {
    if (inWorkspace.equals(workspace) && reported.containsKey(server)) {
      servers.refreshSoon();
    }
  }

  @Override
  public void close() {
    activity.close();
    servers.close();
    thread.closeWithin(Duration.ofSeconds(1));
  }
}
