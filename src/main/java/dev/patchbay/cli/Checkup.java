package dev.patchbay.cli;

import dev.patchbay.catalog.ToolLint;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.gateway.Gateway;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.Profile;
import dev.patchbay.protocol.RpcException;
import io.vertx.core.Future;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tries one server the way a client would, and then the ways in which setups usually go wrong. */
record Checkup(Engine engine, Map<String, String> environment) {
  /** All that an app gets when it is started from the macOS Dock or a Linux desktop. */
  private static final String DESKTOP_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

  record Report(String server, boolean works, String summary, List<String> warnings) {}

  private record Visit(Profile profile, List<Json> tools) {}

  Future<Report> examine(ServerConfig server) {
    return visit(server, environment)
        .compose(visit -> working(server, visit), failure -> failing(server, failure));
  }

  private Future<Visit> visit(ServerConfig server, Map<String, String> variables) {
    Gateway bridge = engine.bridge(server, variables);
    CommandLineCaller caller = new CommandLineCaller(bridge);
    return bridge
        .describe(Identity.OPERATOR)
        .compose(
            profile ->
                profile.capabilities().has("tools")
                    ? caller.list(ListKind.TOOLS).map(tools -> new Visit(profile, tools))
                    : Future.succeededFuture(new Visit(profile, List.of())))
        .eventually(bridge::close);
  }

  private Future<Report> working(ServerConfig server, Visit visit) {
    String summary = visit.tools.size() + " tools, revision " + visit.profile.revision();
    List<String> warnings =
        new ArrayList<>(
            ToolLint.check(server, visit.tools, engine.config().settings().maxNameLength()));
    return desktopWarnings(server)
        .map(
            more -> {
              warnings.addAll(more);
              return new Report(server.name(), true, summary, warnings);
            });
  }

  private Future<List<String>> desktopWarnings(ServerConfig server) {
    if (!(server.target() instanceof Target.Command command)
        || command.env().containsKey("PATH")
        || File.separatorChar != '/') {
      return Future.succeededFuture(List.of());
    }
    Map<String, String> desktop = new HashMap<>(environment);
    desktop.put("PATH", DESKTOP_PATH);
    String warning =
        "it does not start with the minimal PATH that a desktop app gives ("
            + DESKTOP_PATH
            + "). Add to its entry: \"env\": {\"PATH\": "
            + Json.of(environment.getOrDefault("PATH", ""))
            + "}";
    return visit(server, desktop).map(List.<String>of()).otherwise(List.of(warning));
  }

  private Future<Report> failing(ServerConfig server, Throwable failure) {
    String problem = server.secrets().redact(String.valueOf(RpcException.of(failure).getMessage()));
    Future<String> advice = Future.succeededFuture("");
    if (server.target() instanceof Target.Remote remote && remote.wire() != Target.Wire.AUTO) {
      Target anyTransport =
          Target.Remote.of(remote.url(), Target.Wire.AUTO, remote.headers())
              .with(remote.signIn())
              .within(remote.reach());
      advice =
          visit(server.with(anyTransport), environment)
              .map("\nIt answers on another transport than the one stated. Remove its \"type\".")
              .otherwise("");
    }
    return advice.map(fix -> new Report(server.name(), false, problem + fix, List.of()));
  }
}
