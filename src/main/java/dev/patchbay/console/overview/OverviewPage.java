package dev.patchbay.console.overview;

import dev.patchbay.activity.Calls;
import dev.patchbay.activity.Filter;
import dev.patchbay.activity.Period;
import dev.patchbay.activity.Timeline;
import dev.patchbay.activity.Trending;
import dev.patchbay.activity.Usage;
import dev.patchbay.console.Routes;
import dev.patchbay.console.View;
import dev.patchbay.console.Visit;
import dev.patchbay.console.workbench.Allowed;
import dev.patchbay.console.workbench.Lookout;
import dev.patchbay.gateway.CallRecord;
import dev.patchbay.gateway.ServerStatus;
import dev.patchbay.store.Store;
import dev.patchbay.upstream.Health;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the workspace at a glance, and a newcomer what to do first. */
public record OverviewPage(Lookout lookout, Store store, Calls calls) {
  public static final int ROWS = 6;

  /** The first steps stay until so many calls are made, since trying a tool is only the second. */
  private static final int FIRST_CALLS = 10;

  private static final List<Health.State> WORST_FIRST =
      List.of(
          Health.State.FAILED,
          Health.State.SIGNED_OUT,
          Health.State.STARTING,
          Health.State.CONNECTED,
          Health.State.IDLE);

  public void register(Routes routes) {
    routes.get("/", this::page);
    routes.get("/overview/servers", visit -> trends(visit, null));
    routes.get("/overview/tools", visit -> trends(visit, CallRecord.Kind.TOOL));
    routes.live(
        "/overview/health", visit -> View.of("overview/health").with("servers", servers(visit)));
  }

  private View page(Visit visit) {
    Period period = Period.named(spanOf(visit));
    Figures figures =
        Figures.of(period, new Timeline(store).of(visit.workspace(), period, Allowed.user(visit)));
    int made = figures.total().calls() >= FIRST_CALLS ? FIRST_CALLS : callsEver(visit);
    return View.of("overview/page")
        .with("span", spanOf(visit))
        .with("servers", servers(visit))
        .with("figures", figures)
        .with("hasCalled", made > 0)
        .with("isNew", made < FIRST_CALLS);
  }

  private int callsEver(Visit visit) {
    Filter all =
        new Filter(visit.workspace(), null, null, null, null, Instant.EPOCH)
            .seenBy(visit.identity());
    return calls.latest(all, FIRST_CALLS).entries().size();
  }

  private List<ServerStatus> servers(Visit visit) {
    return lookout.servers(visit).stream()
        .sorted(Comparator.comparingInt(server -> WORST_FIRST.indexOf(server.health().state())))
        .toList();
  }

  /** Ranking reads the figures of every tool, so the page does not wait for it. */
  private View trends(Visit visit, CallRecord.@Nullable Kind kind) {
    Usage.Scope scope =
        new Usage.Scope(
            visit.workspace(), Period.named(spanOf(visit)), null, kind, Allowed.user(visit));
    return View.of("overview/trends")
        .with("trends", new Trending(store).of(scope).stream().limit(ROWS).toList());
  }

  private static String spanOf(Visit visit) {
    return visit.flag("period") ? visit.text("period") : "24h";
  }
}
