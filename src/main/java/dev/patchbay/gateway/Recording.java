package dev.patchbay.gateway;

import dev.patchbay.catalog.Route;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.io.Texts;
import dev.patchbay.protocol.Caller;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Message;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows one call through the gateway, to tell the monitors of it. */
final class Recording implements Consumer<Route> {
  private static final int LONGEST_ITEM = 2048;

  private final Message request;
  private final CallRecord.Kind kind;
  private final Caller caller;
  private final String workspace;
  private final long startedAt = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private @Nullable Route route;

  Recording(Message request, CallRecord.Kind kind, Caller caller, String workspace) {
    this.request = request;
    this.kind = kind;
    this.caller = caller;
    this.workspace = workspace;
  }

  @Override
  public void accept(Route found) {
    route = found;
  }

  CallRecord end(Message response) {
    String item =
        route != null
            ? route.key()
            : Objects.toString(
                request.params().text(kind == CallRecord.Kind.RESOURCE ? "uri" : "name"), "");
    return new CallRecord(
        startedAt,
        (System.nanoTime() - startNanos) / 1000,
        caller.identity(),
        workspace,
        route == null ? "" : route.server(),
        kind,
        Texts.shorten(item, LONGEST_ITEM),
        outcomeOf(response),
        request,
        response);
  }

  private Outcome outcomeOf(Message response) {
    if (response.isError()) {
      return caller.cancellation().isCancelled()
          ? Outcome.CANCELLED
          : route == null ? Outcome.REFUSED : Outcome.ERROR;
    }
    Fields result = response.result();
    if (result.isTrue("isError")) {
      return Outcome.TOOL_ERROR;
    }
    return result.has("inputRequests") || result.has("requestState")
        ? Outcome.INPUT_REQUIRED
        : Outcome.OK;
  }
}
