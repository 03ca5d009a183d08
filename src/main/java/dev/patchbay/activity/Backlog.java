package dev.patchbay.activity;

import dev.patchbay.gateway.CallRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The calls that wait to be written, in bounded memory. A call adds about eight bytes to a buffer
 * that its series reuses, so it leaves no object behind.
 */
final class Backlog {
  private static final int MAX_BYTES = 8 << 20;
  private static final int MAX_REUSED_BYTES = 1 << 20;
  private static final int MAX_GAPS = 2048;

  /** About what the objects of one pack take. */
  private static final int PACK_BYTES = 256;

  private static final long SECOND_MICROS = 1_000_000;

  private static final class Open {
    final Varints details = new Varints();
    long calls;
    long previousAt;
    long lastAt;
  }

  private final Map<Series, Open> open = new HashMap<>();
  private final Map<Series, Tally> gaps = new HashMap<>();
  private final List<Pack> withPayloads = new ArrayList<>();
  private int bytes;
  private long latestAt;

  /** As room runs out, first payloads are left out, and then all but the counts. */
  synchronized void add(CallRecord call, boolean keepsPayloads) {
    Series series = Series.of(call);
    Measure measure =
        new Measure(
            endOf(call),
            call.micros(),
            call.request().json().size(),
            call.response().json().size());
    if (bytes >= MAX_BYTES) {
      count(series, measure);
    } else if (keepsPayloads && bytes < MAX_BYTES / 2) {
      String payloads = Payloads.of(call);
      withPayloads.add(Pack.Listed.lone(series, measure, payloads));
      bytes += sizeOf(series) + payloads.length();
    } else {
      list(series, measure);
    }
  }

  /** The clock gives milliseconds, so calls are nudged into the order in which they ended. */
  private long endOf(CallRecord call) {
    long at = call.startedAt() * 1000 + call.micros();
    boolean clockWasSetBack = at < latestAt - SECOND_MICROS;
    latestAt = clockWasSetBack ? at : Math.max(at, latestAt + 1);
    return latestAt;
  }

  private void list(Series series, Measure call) {
    Open pack = open.computeIfAbsent(series, first -> new Open());
    int before = pack.details.size();
    call.writeTo(pack.details, pack.previousAt);
    bytes += pack.details.size() - before + (pack.calls == 0 ? sizeOf(series) : 0);
    pack.calls++;
    pack.previousAt = call.at();
    pack.lastAt = Math.max(pack.lastAt, call.at());
  }

  private void count(Series series, Measure call) {
    boolean fits = gaps.size() < MAX_GAPS || gaps.containsKey(series);
    gaps.computeIfAbsent(fits ? series : series.withItem(Series.OTHER), first -> new Tally())
        .addUnlisted(call, series.outcome());
  }

  private static int sizeOf(Series series) {
    return PACK_BYTES + series.item().length();
  }

  /** Takes all that waits. */
  synchronized List<Pack> drain() {
    List<Pack> packs = new ArrayList<>(withPayloads);
    open.values().removeIf(pack -> pack.calls == 0);
    open.forEach(
        (series, pack) -> {
          ByteBuffer details = ByteBuffer.wrap(pack.details.toBytes());
          packs.add(new Pack.Listed(series, pack.lastAt, pack.calls, details, null));
          pack.details.clear();
          pack.calls = 0;
          pack.previousAt = 0;
          pack.lastAt = 0;
        });
    gaps.forEach((series, tally) -> packs.add(new Pack.Gap(series, tally)));
    if (bytes > MAX_REUSED_BYTES) {
      open.clear();
    }
    gaps.clear();
    withPayloads.clear();
    bytes = 0;
    return packs;
  }
}
