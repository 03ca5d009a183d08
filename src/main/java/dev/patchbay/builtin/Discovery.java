package dev.patchbay.builtin;

import dev.patchbay.catalog.Shown;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.gateway.Survey;
import dev.patchbay.gateway.Survey.ServerState;
import dev.patchbay.io.Futures;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.upstream.LocalCall;
import io.vertx.core.Context;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Says what the caller can use, from what the gateway already knows.
 *
 * @param onRefresh is told the servers that a caller wants to have asked again
 */
public record Discovery(Context loop, Supplier<Gateway> gateway, Consumer<Set<String>> onRefresh)
    implements Backend {
  private static final int SUMMARY_LENGTH = 200;

  @Override
  public Set<BuiltinTool> tools() {
    return Set.of(BuiltinTool.DISCOVER_TOOLS);
  }

  @Override
  public Fields run(BuiltinTool tool, Fields arguments, String workspace, LocalCall call) {
    Identity caller = call.caller();
    Survey survey = Futures.await(loop, () -> gateway.get().survey(caller));
    List<ServerState> servers =
        chosen(survey, Objects.requireNonNullElse(arguments.text("server_uuid"), ""));
    Set<String> names =
        servers.stream().map(server -> server.config().name()).collect(Collectors.toSet());
    boolean refresh = arguments.isTrue("force_refresh");
    if (refresh) {
      loop.runOnContext(now -> gateway.get().refresh(caller, names));
      onRefresh.accept(names);
    }
    Fields reply =
        Fields.of("servers", Json.array(servers.stream().map(Discovery::describe).toList()))
            .with("refreshing", refresh)
            .with("builtinTools", items(survey, ListKind.TOOLS, Set.of(BuiltinServer.NAME)));
    for (ListKind kind : ListKind.values()) {
      reply = reply.with(kind.field, items(survey, kind, names));
    }
    return reply;
  }

  private static List<ServerState> chosen(Survey survey, String wanted) {
    List<ServerState> all =
        survey.servers().stream()
            .filter(server -> !server.config().name().equals(BuiltinServer.NAME))
            .toList();
    List<ServerState> chosen =
        all.stream()
            .filter(server -> wanted.isEmpty() || isCalled(server.config(), wanted))
            .toList();
    if (chosen.isEmpty() && !wanted.isEmpty()) {
      throw RpcException.invalidParams(
          "There is no server '"
              + wanted
              + "'. Use one of "
              + all.stream().map(server -> server.config().name()).toList()
              + ".");
    }
    return chosen;
  }

  /** A UUID is one of the prefixes that a server's tools answer to. */
  private static boolean isCalled(ServerConfig server, String wanted) {
    return server.name().equals(wanted)
        || server.prefix().equals(wanted)
        || server.appearance().aliases().contains(wanted + "__");
  }

  private static Json describe(ServerState server) {
    Fields state = Fields.of("name", server.config().name()).with("listed", server.listed());
    return server.instructions().isEmpty()
        ? state
        : state.with("instructions", server.instructions());
  }

  private static Json items(Survey survey, ListKind kind, Set<String> servers) {
    return Json.array(
        survey.items(kind).stream()
            .filter(item -> servers.contains(item.server()))
            .map(Discovery::describe)
            .toList());
  }

  private static Json describe(Shown item) {
    Fields described = Fields.of("name", item.name()).with("server", item.server());
    String summary =
        Objects.requireNonNullElse(item.definition().text("description"), "")
            .strip()
            .lines()
            .findFirst()
            .orElse("");
    return summary.isEmpty()
        ? described
        : described.with("description", Texts.shorten(summary, SUMMARY_LENGTH));
  }
}
