package dev.patchbay.cli;

import dev.patchbay.access.Keyring;
import dev.patchbay.activity.Activity;
import dev.patchbay.builtin.BuiltinServer;
import dev.patchbay.builtin.Discovery;
import dev.patchbay.config.Config;
import dev.patchbay.config.Egress;
import dev.patchbay.endpoint.Access;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Monitor;
import dev.patchbay.hosted.Account;
import dev.patchbay.hosted.Hosted;
import dev.patchbay.library.Library;
import dev.patchbay.library.LibraryService;
import dev.patchbay.net.Web;
import dev.patchbay.notification.Notifier;
import dev.patchbay.oauth.Grants;
import dev.patchbay.playground.KnowledgeBase;
import dev.patchbay.playground.Providers;
import dev.patchbay.plugin.Plugins;
import dev.patchbay.search.Index;
import dev.patchbay.search.Models;
import dev.patchbay.search.ToolFinder;
import dev.patchbay.servers.Catalogs;
import dev.patchbay.servers.StoredServers;
import dev.patchbay.store.Changes;
import dev.patchbay.upstream.Scope;
import io.vertx.core.Context;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a gateway has beyond the relay, and the one place where its servers are gathered. */
final class Features implements AutoCloseable {
  private final Sources sources;
  private final Home home;
  private final Changes changes;
  private final Plugins plugins;
  private final Activity activity;
  private final Notifier notifier;
  private final Catalogs catalogs;
  private final Discovery discovery;
  private final ToolFinder toolFinder;
  private final LibraryService library;
  private final Providers providers;
  private final @Nullable Hosted hosted;

  Features(
      Sources sources,
      Home home,
      Config file,
      Context loop,
      Web web,
      Supplier<Config> config,
      Supplier<Gateway> gateway) {
    Map<String, String> environment = sources.terminal.environment();
    Egress egress = file.settings().egress();

    Account account = sources.hosted.account();
    this.sources = sources;
    this.home = home;
    this.changes = new Changes(home.store());
    this.activity = new Activity(home.store(), home.vault(), config);
    this.plugins = new Plugins(loop, web, home.store().home(), environment);
    this.notifier = new Notifier(home.store(), () -> config.get().settings(), environment);
    this.catalogs = new Catalogs(home.store(), sources.config.file(), notifier);
    this.hosted =
        account == null
            ? null
            : new Hosted(account, sources.workspace(home), web, egress, home.store(), home.vault());
    Models models = new Models(() -> config.get().settings(), () -> web);
    this.toolFinder = new ToolFinder(home.store(), models);
    this.library =
        new LibraryService(
            new Library(home.store(), new Index(home.store(), models)),
            sources.config.file(),
            loop,
            config);
    this.providers = new Providers(home.store(), web, config);
    this.discovery =
        new Discovery(loop, gateway, hosted == null ? names -> {} : hosted::rediscover);
  }

  /**
   * Loads what is stored or hosted. The action runs then, and on other threads after each change.
   */
  void follow(Runnable onChange, Runnable onSignIn) {
    AtomicBoolean loaded = new AtomicBoolean();
    Runnable onLaterChange =
        () -> {
          if (loaded.get()) {
            onChange.run();
          }
        };
    changes.follow(
        Catalogs.TOPIC,
        () -> {
          catalogs.load();
          onLaterChange.run();
        });
    changes.follow(StoredServers.TOPIC, onLaterChange);
    changes.follow(Library.TOPIC, library::libraryChanged);
    changes.follow(Grants.TOPIC, onSignIn);
    if (hosted != null) {
      hosted.start(onLaterChange);
    }
    loaded.set(true);
    onChange.run();
  }

  /** On a clash of names, the earlier source keeps its server. */
  Config gather(Config file) {
    Config config =
        sources.select(
            home.servers()
                .addTo(
                    file.plus(Config.DEFAULT_WORKSPACE, plugins.serversOf(file)),
                    sources.terminal.environment()));
    config = hosted == null ? config : hosted.addTo(config);
    for (String workspace : config.workspaces().keySet()) {
      config =
          hosted != null && hosted.workspace().equals(workspace)
              ? BuiltinServer.addTo(
                  config, workspace, List.of(discovery, hosted.tools()), List.of(hosted.help()))
              : BuiltinServer.addTo(
                  config,
                  workspace,
                  List.of(
                      discovery,
                      notifier,
                      library.tools(),
                      new KnowledgeBase(library.tools(), providers)),
                  List.of());
    }
    return config;
  }

  void signInRevoked(Scope scope, String server, String loginCommand) {
    notifier.signInRevoked(scope.workspace(), scope.user(), server, loginCommand);
  }

  Parts parts() {
    return new Parts(changes, activity, notifier, catalogs, library, toolFinder, providers);
  }

  LibraryService library() {
    return library;
  }

  Catalogs catalogs() {
    return catalogs;
  }

  ToolFinder toolFinder() {
    return toolFinder;
  }

  List<Monitor> monitors() {
    return hosted == null ? List.of(activity, notifier) : List.of(activity, notifier, hosted);
  }

  Access access() {
    return Keyring.following(home.keys(), changes, hosted == null ? Map.of() : hosted.key());
  }

  @Override
  public void close() {
    changes.close();
    toolFinder.close();
    if (hosted != null) {
      hosted.close();
    }
    library.close();
    catalogs.close();
    notifier.close();
    activity.close();
  }
}
