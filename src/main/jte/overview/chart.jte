@import dev.patchbay.console.overview.Chart
@param String title
@param String figure
@param String note
@param Chart chart
!{int slots = chart.slots().size();}
<figure class="card chart">
  <figcaption>
    <h2>${title}</h2>
    <b>${figure}</b> <span class="muted">${note}</span>
  </figcaption>
  <svg role="img" aria-label="${title} over time. A table of the figures follows.">
    @for(int halves = 0; halves <= 2; halves++)
      <line class="rule" x1="0" x2="100%" y1="${100 - 50 * halves}%" y2="${100 - 50 * halves}%"/>
      <text x="100%" dx="6" y="${100 - 50 * halves}%" dy="4">${halves == 0 ? "0" : chart.format().apply(chart.top() / 2 * halves)}</text>
      !{int slot = (slots - 1) * halves / 2;}
      <text x="${50 * halves}%" y="100%" dy="18" text-anchor="${halves == 0 ? "start" : halves == 1 ? "middle" : "end"}">${chart.slots().get(slot)}${halves == 2 ? " UTC" : ""}</text>
    @endfor
    @for(Chart.Series series : chart.series())
      <g class="${series.name()}">
        @for(int slot = 0; slot < slots; slot++)
          @if(chart.series().size() == 1)
            <rect x="${chart.barLeft(slot)}" y="${chart.y(series, slot)}" width="${chart.barWidth()}" height="${chart.height(series, slot)}" rx="1.5"/>
          @elseif(series.has(slot))
            @if(slot > 0 && series.has(slot - 1))
              <line x1="${chart.middle(slot - 1)}" y1="${chart.y(series, slot - 1)}" x2="${chart.middle(slot)}" y2="${chart.y(series, slot)}"/>
            @elseif(slot == slots - 1 || !series.has(slot + 1))
              <circle cx="${chart.middle(slot)}" cy="${chart.y(series, slot)}" r="2"/>
            @endif
          @endif
        @endfor
      </g>
    @endfor
    @for(int slot = 0; slot < slots; slot++)
      <rect class="slot" x="${chart.left(slot)}" width="${chart.slotWidth()}" height="100%"><title>${chart.describe(slot)}</title></rect>
    @endfor
  </svg>
  @if(chart.series().size() > 1)
    <p class="legend">@for(Chart.Series series : chart.series())<span class="dot ${series.name()}">${series.name()}</span>@endfor</p>
  @endif
  <div class="unseen">
    <table>
      <caption>${title}</caption>
      <tr><th scope="col">From (UTC)</th>@for(Chart.Series series : chart.series())<th scope="col">${series.name()}</th>@endfor</tr>
      @for(int slot = 0; slot < slots; slot++)
        <tr><th scope="row">${chart.slots().get(slot)}</th>@for(Chart.Series series : chart.series())<td>${chart.shown(series, slot)}</td>@endfor</tr>
      @endfor
    </table>
  </div>
</figure>
