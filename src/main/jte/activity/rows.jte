@import dev.patchbay.activity.Entry
@import dev.patchbay.console.Formats
@import dev.patchbay.console.activity.ActivityPages
@import dev.patchbay.gateway.CallRecord.Kind
@import dev.patchbay.gateway.CallRecord.Outcome
@param dev.patchbay.console.Visit visit
@param java.util.List<Entry> entries
<div class="card flush">
  @if(entries.isEmpty() && java.util.stream.Stream.of("item", "user", "server", "outcome", "period").anyMatch(visit::flag))
    @template.empty(icon = "search", title = "No calls match", content = @`<p>A tool goes by its server's own name for it, without the prefix.</p><a class="button" href="/activity">Clear the filters</a>`)
  @elseif(entries.isEmpty())
    @template.empty(icon = "activity", title = "No calls yet", content = @`<p>Calls appear here as they end, from any client.</p><a class="button primary" href="/tools">Call a tool</a>`)
  @else
    <table class="dense">
      <thead><tr><th>Time</th><th>Call</th><th class="not-on-phone">Server</th><th class="not-on-phone">User</th><th>Outcome</th><th class="number not-on-phone">Duration</th><th class="number not-on-phone">Response</th></tr></thead>
      <tbody>
        @for(Entry entry : entries)
          !{var series = entry.series();}
          <tr>
            <td class="fit muted">@template.time(entry.at() / 1000)</td>
            <td><span class="clamp"><span class="mono">${series.item()}</span> @if(series.kind() != Kind.TOOL)<span class="badge">${ActivityPages.label(series.kind())}</span>@endif</span></td>
            <td class="not-on-phone"><span class="clamp one">${series.server()}</span></td>
            <td class="not-on-phone"><span class="clamp one" title="Key: ${series.key()}">${series.user()}</span></td>
            <td class="fit"><span class="badge dot ${series.outcome() == Outcome.OK ? "good" : series.outcome().isFailure() ? "bad" : ""}">${ActivityPages.label(series.outcome())}</span></td>
            @if(entry instanceof Entry.Call call)
              <td class="number not-on-phone">${dev.patchbay.console.workbench.Amounts.duration(call.measure().micros())}</td>
              <td class="number muted not-on-phone">${Formats.bytes(call.measure().responseBytes())}</td>
            @elseif(entry instanceof Entry.Gap gap)
              <td class="number muted not-on-phone" colspan="2">${Formats.count(gap.calls(), "call")}, only counted</td>
            @endif
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
</div>
@if(entries.size() >= ActivityPages.ROWS)<p class="muted">These are the latest ${ActivityPages.ROWS}. The export has all that match.</p>@endif
