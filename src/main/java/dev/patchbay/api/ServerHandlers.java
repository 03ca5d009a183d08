package dev.patchbay.api;

import dev.patchbay.admin.Rows;
import dev.patchbay.admin.ServerAdmin;
import dev.patchbay.admin.ServerWatch;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.ListKind;
import dev.patchbay.protocol.RpcException;
import dev.patchbay.registry.Installation;
import dev.patchbay.registry.Listing;
import dev.patchbay.registry.Registry;
import dev.patchbay.servers.ToolChange;
import dev.patchbay.upstream.Health;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** The workspace's servers, and the registry that more come from. */
public record ServerHandlers(ServerAdmin admin, ServerWatch watch, Supplier<Registry> registry)
    implements Handlers {
  @Override
  public Map<String, Handler> byOperation() {
    return Map.of(
        "listServers",
        call -> Answer.ofAll(watch.all(call.caller()).stream().map(ServerHandlers::describe)),
        "getServer",
        call -> one(call, call.text("name")),
        "addServer",
        this::add,
        "changeServer",
        this::change,
        "removeServer",
        Handlers.doing(call -> admin.remove(call.caller(), call.text("name"))),
        "restartServer",
        Handlers.doing(call -> watch.restart(call.caller(), call.text("name"))),
        "listChanges",
        call ->
            Answer.ofAll(
                watch.withheld(call.caller(), call.text("name")).stream()
                    .map(ServerHandlers::describe)),
        "approveChanges",
        Handlers.doing(
            call ->
                watch.approve(
                    call.caller(), call.text("name"), Set.copyOf(call.texts("fingerprints")))),
        "searchRegistry",
        call ->
            Answer.ofAll(
                registry.get().search(call.text("query"), call.number("limit")).listings().stream()
                    .map(Rows::of)),
        "installServer",
        this::install);
  }

  private Answer one(ApiCall call, String name) {
    return Answer.of(describe(watch.one(call.caller(), name)));
  }

  private Answer add(ApiCall call) {
    admin.add(call.caller(), call.text("name"), call.body().fields("entry"));
    return one(call, call.text("name"));
  }

  private Answer change(ApiCall call) {
    String name = call.text("name");
    if (call.body().has("entry")) {
      admin.change(call.caller(), name, call.body().fields("entry"));
    }
    if (call.body().has("enabled")) {
      admin.setEnabled(call.caller(), name, call.body().isTrue("enabled"));
    }
    return one(call, name);
  }

  private Answer install(ApiCall call) throws IOException {
    Listing listing = registry.get().find(call.text("server"), call.text("version"));
    String name = Objects.requireNonNullElse(call.body().text("name"), listing.shortName());
    Map<String, List<String>> values = new LinkedHashMap<>();
    call.body()
        .fields("values")
        .forEach((input, value) -> values.put(input, List.of(value.plain())));
    admin.install(
        call.caller(),
        name,
        Installation.of(
            listing,
            call.body().text("kind"),
            values,
            question -> {
              throw RpcException.invalidRequest(
                  "The server needs " + question.name() + ". Give it in \"values\".");
            }));
    return one(call, name);
  }

  private static Fields describe(ServerStatus server) {
    Health health = server.health();
    return Rows.of(server.config())
        .with("state", health.state().name().toLowerCase(Locale.ROOT))
        .with("tools", server.items(ListKind.TOOLS).size())
        .withDefaults(Fields.of("problem", health.problem()).with("stderr", health.stderr()));
  }

  private static Fields describe(ToolChange change) {
    return Fields.of("tool", change.name())
        .with("diff", change.diff())
        .with("fingerprint", ServerWatch.fingerprintOf(change));
  }
}
