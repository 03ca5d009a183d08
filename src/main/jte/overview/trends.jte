@import dev.patchbay.activity.Trending.Trend
@import dev.patchbay.console.Formats
@param java.util.List<Trend> trends
!{long most = trends.stream().mapToLong(Trend::calls).max().orElse(0);}
@for(Trend trend : trends)
  !{String server = trend.subject().server();}
  !{String item = trend.subject().item();}
  <li>
    <a class="name" href="/activity?server=${Formats.inUrl(server)}${item == null ? "" : "&item=" + Formats.inUrl(item)}">@if(item == null)${server}@else${item} <small class="muted">${server}</small>@endif</a>
    <svg class="share" aria-hidden="true"><rect width="${100 * trend.calls() / Math.max(1, most)}%" height="100%" rx="2"/></svg>
    <span class="number">${dev.patchbay.console.workbench.Amounts.brief(trend.calls())}</span>
  </li>
@else
  <li class="muted">Nothing was called in this period.</li>
@endfor
