package dev.patchbay.api;

import dev.patchbay.activity.ActivityRows;
import dev.patchbay.activity.Calls;
import dev.patchbay.activity.Filter;
import dev.patchbay.activity.Period;
import dev.patchbay.activity.Trending;
import dev.patchbay.activity.Usage;
import dev.patchbay.gateway.CallRecord.Kind;
import dev.patchbay.gateway.CallRecord.Outcome;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.store.Store;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The record of calls. Only an admin sees other people's. */
public record ActivityHandlers(Store store) implements Handlers {
  @Override
  public Map<String, Handler> byOperation() {
    return Map.of(
        "listCalls", this::calls,
        "usage",
            call -> Answer.ofAll(new Usage(store).of(scope(call)).stream().map(ActivityRows::of)),
        "trending",
            call ->
                Answer.ofAll(new Trending(store).of(scope(call)).stream().map(ActivityRows::of)));
  }

  private Answer calls(ApiCall call) {
    Fields given = call.parameters();

    String outcome = given.text("outcome");
    Filter filter =
        new Filter(
                call.workspace(),
                given.text("server"),
                given.text("item"),
                given.text("user"),
                outcome == null ? null : Outcome.valueOf(outcome.toUpperCase(Locale.ROOT)),
                call.time("since").orElse(Instant.EPOCH))
            .seenBy(call.caller());
    Calls calls = new Calls(store, store.vault());
    Calls.Page page =
        given.has("after")
            ? calls.after(filter, given.integer("after", 0))
            : calls.latest(filter, call.number("limit"));
    List<Fields> rows = page.entries().stream().map(ActivityRows::of).toList();
    return Answer.of(Fields.of("calls", Json.array(rows)).with("next", page.next()));
  }

  private static Usage.Scope scope(ApiCall call) {
    String by = call.text("by");
    return new Usage.Scope(
        call.workspace(),
        Period.named(call.text("period")),
        call.parameters().text("server"),
        by.equals("server") ? null : Kind.valueOf(by.toUpperCase(Locale.ROOT)),
        Filter.userSeenBy(call.caller()));
  }
}
