package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.config.Config;
import dev.patchbay.config.Limits;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.io.BusyPoll;
import dev.patchbay.io.Futures;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Elsewhere;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.LogLevel;
import dev.patchbay.protocol.Message;
import dev.patchbay.protocol.Placement;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.protocol.Session;
import dev.patchbay.protocol.Topic;
import dev.patchbay.upstream.Scope;
import dev.patchbay.upstream.SignInNeeded;
import dev.patchbay.upstream.Transports;
import dev.patchbay.upstream.Upstream;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The middle of a call's way, which knows nothing of eras or transports. Like all of the core it is
 * confined to one event loop, and so needs no locks.
 */
public final class Gateway {
  private final Facilities facilities;
  private final Directory directory;
  private final @Nullable ToolSearch toolSearch;
  private final Limiter limiter;
  private final BusyPoll busyPoll;
  private boolean started;
  private Placement ownCalls = Placement.HERE;
  private @Nullable Session owner;

  private Gateway(Facilities facilities, Directory directory, @Nullable ToolSearch toolSearch) {
    this.facilities = facilities;
    this.directory = directory;
    this.toolSearch = toolSearch;
    this.busyPoll = new BusyPoll(facilities.vertx().getOrCreateContext());
    this.limiter = new Limiter(this::limits);
  }

  /** Serves the merged servers of each workspace. */
  public static Gateway workspaces(
      Transports transports,
      Supplier<Config> config,
      Memory memory,
      Recall recall,
      Observers observers,
      ToolRanker ranker) {
    Facilities facilities = Facilities.of(transports, config, memory, recall, observers);
    Workspaces workspaces = new Workspaces(facilities);
    return new Gateway(facilities, workspaces, new ToolSearch(facilities, workspaces, ranker));
  }

  /** Serves one server transparently, or with its resources left out. */
  public static Gateway bridge(
      Transports transports,
      Supplier<Config> config,
      ServerConfig server,
      Observers observers,
      boolean showsResources) {
    Facilities facilities = Facilities.of(transports, config, Memory.NONE, Recall.NEVER, observers);
    Bridge bridge = new Bridge(facilities, server);
    return new Gateway(facilities, showsResources ? bridge : new WithoutResources(bridge), null);
  }

  /** Starts the servers that must work before any client is served, and fails if one does not. */
  public Future<Void> startRequired() {
    return directory.startRequired();
  }

  /** Starts the servers, once. With an owner, they are that one client's alone. */
  public void start(@Nullable Session onlyClient) {
    if (!started) {
      started = true;
      owner = onlyClient;
      directory.start(onlyClient);
    }
  }

  /** Says where each {@link DirectCall} stands among the nodes. */
  public void placeOwnCalls(Placement placement) {
    ownCalls = placement;
  }

  Placement ownCalls() {
    return ownCalls;
  }

  public boolean isBridge() {
    return !(directory instanceof Workspaces);
  }

  public boolean isStarted() {
    return started;
  }

  /** Follows a change of the config. */
  public void reload() {
    directory.reload();
    if (toolSearch != null) {
      toolSearch.reload();
    }
  }

  public Future<Profile> describe(Identity client) {
    return directory.describe(client);
  }

  /** Someone has signed in to the server, or out. */
  public void credentialsChanged(Scope scope, String name) {
    directory.servers().stream()
        .filter(server -> server.scope().equals(scope) && server.config().name().equals(name))
        .forEach(Server::restart);
  }

  /** Only a gateway of workspaces has one. */
  public Future<Survey> survey(Identity client) {
    return ((Workspaces) directory).of(client).survey(client);
  }

  /** Fetches the lists of these servers of the client's workspace anew, in the background. */
  public void refresh(Identity client, Set<String> servers) {
    serversOf(client)
        .filter(server -> servers.contains(server.config().name()))
        .forEach(Server::refresh);
  }

  /**
   * Every enabled server of the client's workspace, whatever the client may use. It waits for none.
   */
  public List<ServerStatus> status(Identity client) {
    return serversOf(client).map(Server::status).toList();
  }

  /** Calls in flight finish on the old connection. */
  public void restart(Identity client, String name) {
    serversOf(client)
        .filter(server -> server.config().name().equals(name))
        .forEach(Server::restart);
  }

  private Stream<Server> serversOf(Identity client) {
    return (directory instanceof Workspaces workspaces
            ? workspaces.of(client).roster.servers()
            : directory.servers())
        .stream();
  }

  /** Gives the server's response, whatever its id. Fails where there is none to give. */
  public Future<Message> call(Message request, Caller caller) {
    Tracer tracer = facilities.tracer();
    return tracer == null
        ? unwrap(request, caller)
        : tracer.received(request, caller, traced -> unwrap(traced, caller));
  }

  private Future<Message> unwrap(Message request, Caller caller) {
    Message direct = toolSearch == null ? null : toolSearch.unwrap(request);
    // The client saw no schema that asks for Mcp-Param headers, and a stand-in is not held to any.
    return direct == null
        ? record(request, caller)
        : record(
            direct, new TaskCaller(caller, UnaryOperator.identity(), UnaryOperator.identity()));
  }

  private Future<Message> record(Message request, Caller caller) {
    CallRecord.Kind kind = facilities.monitors().isEmpty() ? null : CallRecord.Kind.of(request);
    if (kind == null) {
      return admit(request, caller, route -> {});
    }
    Recording recording =
        new Recording(request, kind, caller, facilities.workspaceOf(caller.identity()));
    return admit(request, caller, recording)
        .transform(
            (response, failure) -> {
              if (failure instanceof Elsewhere) {
                return Future.failedFuture(failure); // The node that runs it records it.
              }
              // Converted here, so that an unexpected failure is logged once.
              RpcException error = failure == null ? null : RpcException.of(failure);
              CallRecord call = recording.end(error == null ? response : error.toResponse(null));
              for (Monitor monitor : facilities.monitors()) {
                monitor.called(call);
              }
              Message answer =
                  error instanceof SignInNeeded needed
                      ? needed.asElicitation(request, caller)
                      : response;
              return answer != null ? Future.succeededFuture(answer) : Future.failedFuture(error);
            });
  }

  private Future<Message> admit(Message request, Caller caller, Consumer<Route> onRoute) {
    Future<Message> response =
        Futures.attempt(() -> limiter.run(request, caller, () -> route(request, caller, onRoute)));
    if (limiter.inFlight() == 1) {
      busyPoll.expectAnswer();
    }
    return response;
  }

  private Future<Message> route(Message request, Caller caller, Consumer<Route> onRoute) {
    if (toolSearch != null && toolSearch.answers(request)) {
      return toolSearch.answer(request, caller, onRoute);
    }
    return request.method().startsWith("tasks/")
        ? facilities.tasks().call(request, caller)
        : directory.call(facilities.tasks().vouchFor(request, caller), caller, onRoute);
  }

  public Subscription subscribe(Identity client, Consumer<Message> sink) {
    return new Subscription(client, facilities.listChanges(), this::locate, sink);
  }

  private Future<Optional<Subscription.Source>> locate(Topic topic, Caller caller) {
    return topic.kind() == Topic.Kind.TASK
        ? Future.succeededFuture(Optional.of(facilities.tasks().source(topic.name(), caller)))
        : directory.locate(topic.name(), caller);
  }

  /** Another node follows the shared servers for the session from now on. */
  public void followOnlyOwn(Session session, Subscription subscription) {
    subscription.keepOnly(ownedBy(session));
  }

  /**
   * The server that linked the URI to the caller on this node. Only for a gateway of workspaces.
   */
  public @Nullable String linkerOf(String uri, Caller caller) {
    return ((Workspaces) directory).of(caller.identity()).router.linkerOf(uri, caller);
  }

  /** Shared servers are told with the session's next call to them. */
  public void wantLogs(Session session, LogLevel level) {
    ownedBy(session).forEach(upstream -> upstream.wantLogs(level));
  }

  /** A client's notification, such as new roots, goes only to the servers that are its alone. */
  public void tell(Session session, Message notification) {
    ownedBy(session).forEach(upstream -> upstream.tell(notification));
  }

  private List<Upstream> ownedBy(Session session) {
    return session.equals(owner)
        ? directory.servers().stream().map(Server::shared).toList()
        : facilities.isolation().ownedBy(session);
  }

  /** Whether there are servers, and none of them has ever answered. */
  public boolean reachedNone() {
    List<Server> servers =
        directory.servers().stream().filter(server -> !server.isBuiltIn()).toList();
    return !servers.isEmpty()
        && servers.stream().allMatch(server -> server.shared().lastProfile() == null);
  }

  public int callsInFlight() {
    return limiter.inFlight();
  }

  public Vertx vertx() {
    return facilities.vertx();
  }

  public Config config() {
    return facilities.config().get();
  }

  public Limits limits() {
    return config().limits();
  }

  /** Refuses new calls, and succeeds when those in flight have ended. */
  public Future<Void> drain() {
    return limiter.drain();
  }

  /** Stops every server. Calls still in flight fail. */
  public Future<Void> close() {
    List<Future<Void>> closing = new ArrayList<>(List.of(facilities.isolation().close()));
    directory.servers().forEach(server -> closing.add(server.shared().close()));
    return Futures.allEnded(closing);
  }
}
