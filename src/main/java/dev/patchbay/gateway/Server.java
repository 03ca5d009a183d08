package dev.patchbay.gateway;

import dev.patchbay.catalog.Item;
import dev.patchbay.catalog.Offer;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.ErrorCode;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Method;
import dev.patchbay.protocol.ParamHeaders;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.Session;
import dev.patchbay.upstream.Scope;
import dev.patchbay.upstream.Upstream;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server at run time: its connections, and what is known of its lists. */
final class Server implements Upstream.Observer {
  /** Recalled lists go out in this time, before starting the servers takes up the processors. */
  private static final long HEAD_START_MILLIS = 200;

  private final Facilities facilities;
  private final Scope scope;
  private final @Nullable Session owner;
  private final Upstream shared;
  private final ListFetcher fetcher;
  private final BiConsumer<ListKind, KnownList.News> onNews;
  private final Map<ListKind, KnownList> lists = new EnumMap<>(ListKind.class);
  private ServerConfig config;
  private @Nullable Profile recalled;
  private Future<Void> introduced = Future.succeededFuture();

  /** The owner is the gateway's only client, if it has just one. */
  Server(
      Facilities facilities,
      Scope scope,
      ServerConfig config,
      @Nullable Session owner,
      BiConsumer<ListKind, KnownList.News> onNews) {
    this.facilities = facilities;
    this.scope = scope;
    this.config = config;
    this.owner = owner;
    this.onNews = onNews;
    this.shared = new Upstream(facilities.transports(), scope, config, owner, this);
    this.fetcher = new ListFetcher(config.name(), shared);
  }

  /**
   * Keeps every list from now on. Succeeds when they are recalled, or have had their time to come.
   */
  Future<Void> start() {
    Memory.Snapshot snapshot =
        facilities.recall() == Recall.NEVER || config.isPersonal()
            ? null
            : facilities.memory().recall(scope.workspace(), config);
    if (snapshot == null) {
      introduced =
          Futures.atMost(facilities.vertx(), KnownList.START_WAIT_MILLIS, shared.connect());
    } else {
      recalled = snapshot.profile();
      snapshot.pages().forEach((kind, pages) -> list(kind).recall(pages));
      if (config.startup() != ServerConfig.Startup.LAZY
          && facilities.recall() == Recall.WHILE_STARTING) {
        facilities.vertx().setTimer(HEAD_START_MILLIS, timer -> verify());
      }
    }
    return Futures.allEnded(
        Stream.of(ListKind.values()).map(kind -> list(kind).current()).toList());
  }

  /** The server's handshake, for as long as that may hold others up. */
  Future<Void> introduced() {
    return introduced;
  }

  private void verify() {
    lists.values().stream().filter(KnownList::isRecalled).toList().forEach(KnownList::refresh);
  }

  /** Fetches every list anew, starting the server if need be. */
  void refresh() {
    Stream.of(ListKind.values()).forEach(kind -> list(kind).refresh());
  }

  /** What it said of itself when it was last reached, by this process or an earlier one. */
  @Nullable Profile profile() {
    Profile live = shared.lastProfile();
    return live != null ? live : recalled;
  }

  Survey.ServerState state() {
    Profile profile = profile();
    String instructions =
        (profile == null ? "" : profile.instructions())
            + "\n\n"
            + config.appearance().instructionText();
    return new Survey.ServerState(config, instructions.strip(), list(ListKind.TOOLS).isKnown());
  }

  ServerStatus status() {
    return new ServerStatus(config, shared.health(), profile(), items());
  }

  private Map<ListKind, List<Item>> items() {
    Map<ListKind, List<Item>> items = new EnumMap<>(ListKind.class);
    lists.forEach((kind, list) -> items.put(kind, list.items()));
    return items;
  }

  boolean isBuiltIn() {
    return config.source() == ServerConfig.Source.BUILT_IN;
  }

  /** A recalled list says nothing of what the tools are now. */
  boolean awaitsPinCheck() {
    return config.appearance().pinned() && list(ListKind.TOOLS).isRecalled();
  }

  boolean isLate() {
    return !list(ListKind.TOOLS).wasTried();
  }

  Scope scope() {
    return scope;
  }

  ServerConfig config() {
    return config;
  }

  Upstream shared() {
    return shared;
  }

  ListFetcher fetcher() {
    return fetcher;
  }

  KnownList list(ListKind kind) {
    return lists.computeIfAbsent(
        kind, key -> new KnownList(facilities.vertx(), kind, fetcher, news -> listed(kind, news)));
  }

  private void listed(ListKind kind, KnownList.News news) {
    Profile profile = shared.lastProfile();
    // Of one user's lists, the workspace keeps only what its pin needs.
    if (profile != null
        && !shared.isClosed()
        && (!config.isPersonal() || config.appearance().pinned())) {
      Map<ListKind, List<Json>> pages = new EnumMap<>(ListKind.class);
      lists.forEach((each, list) -> pages.compute(each, (key, none) -> list.pages()));
      facilities.memory().remember(scope.workspace(), config, new Memory.Snapshot(profile, pages));
    }
    onNews.accept(kind, news);
  }

  Offer offer() {
    Map<ListKind, List<Item>> items = items();
    if (config.appearance().pinned()) {
      items.computeIfPresent(
          ListKind.TOOLS,
          (kind, tools) ->
              tools.stream()
                  .filter(tool -> facilities.memory().isApproved(scope.workspace(), config, tool))
                  .toList());
    }
    Profile profile = profile();
    return new Offer(config, items, profile != null && profile.capabilities().has("resources"));
  }

  /** The connection that serves this caller. */
  Upstream upstreamFor(Caller caller) {
    return config.isolated() && owner == null
        ? facilities.isolation().upstream(this, caller)
        : shared;
  }

  /** Sends a request that already bears the server's own names. */
  Future<Message> call(Message request, Caller caller, ParamHeaders paramHeaders) {
    MultiMap mirrored = caller.mirroredHeaders();
    if (mirrored != null) {
      paramHeaders.verify(request, mirrored);
    }
    Upstream upstream = upstreamFor(caller);
    Future<Message> response = send(upstream, request, caller, paramHeaders);
    if (!request.is(Method.CALL_TOOL)) {
      return response;
    }
    return response.compose(
        first ->
            upstream.mirrorsHeaders() && first.hasErrorCode(ErrorCode.HEADER_MISMATCH)
                ? retryWithFreshSchema(upstream, request, caller)
                : Future.succeededFuture(facilities.tasks().adopt(first, upstream, caller)));
  }

  private Future<Message> send(
      Upstream upstream, Message request, Caller caller, ParamHeaders headers) {
    Tracer tracer = facilities.tracer();
    return tracer == null
        ? upstream.call(request, caller, headers)
        : tracer.sent(request, config, traced -> upstream.call(traced, caller, headers));
  }

  /** The call did not run. The tool's schema has most likely changed since it was listed. */
  private Future<Message> retryWithFreshSchema(Upstream upstream, Message request, Caller caller) {
    return list(ListKind.TOOLS)
        .refresh()
        .compose(fresh -> send(upstream, request, caller, paramHeadersOf(request)))
        .map(second -> facilities.tasks().adopt(second, upstream, caller));
  }

  ParamHeaders paramHeadersOf(Message toolCall) {
    return list(ListKind.TOOLS)
        .paramHeadersOf(Objects.toString(toolCall.params().text("name"), ""));
  }

  void reconfigure(ServerConfig next) {
    config = next;
    shared.reconfigure(next);
    facilities.isolation().reconfigure(this);
  }

  /** Nothing that was set up before, such as a session, serves what comes after. */
  void restart() {
    shared.reconnect();
    facilities.isolation().remove(this);
  }

  /** Lets the calls in flight finish first. */
  Future<Void> remove() {
    return Futures.allEnded(List.of(shared.drain(), facilities.isolation().remove(this)));
  }

  @Override
  public void reconnected() {
    lists.values().forEach(KnownList::invalidate);
  }

  @Override
  public void wentDown(String report) {
    facilities
        .monitors()
        .forEach(monitor -> monitor.serverDown(scope.workspace(), config.name(), report));
  }

  @Override
  public void complained(String report) {
    if (!config.isPersonal()) {
      facilities
          .monitors()
          .forEach(monitor -> monitor.serverComplained(scope.workspace(), config.name(), report));
    }
  }

  @Override
  public void listChanged(Message notification) {
    for (ListKind kind : ListKind.values()) {
      KnownList known = lists.get(kind);
      if (notification.is(kind.changed()) && known != null) {
        known.announce();
      } else if (notification.is(kind.changed())) {
        onNews.accept(kind, new KnownList.News(false, true));
      }
    }
  }
}
