@import dev.patchbay.console.Formats
@import dev.patchbay.console.workbench.Amounts
@import java.util.List
@param dev.patchbay.console.Visit visit
@param String span
@param List<dev.patchbay.gateway.ServerStatus> servers
@param dev.patchbay.console.overview.Figures figures
@param Boolean hasCalled
@param Boolean isNew
!{var total = figures.total();}
@template.frame.page(visit = visit, title = "Overview", lead = visit.isAdmin() ? "" : "The figures are of your own calls.", assets = List.of("workbench.css"), actions = @`
  @if(hasCalled)
    <nav class="chips" aria-label="Period">
      @for(String each : List.of("24h", "7d", "30d"))
        <a href="/?period=${each}" aria-current="${each.equals(span) ? "true" : null}">${each.replace("h", " hours").replace("d", " days")}</a>
      @endfor
    </nav>
  @endif
`, content = @`
  @if(isNew)@template.overview.steps(visit, !servers.isEmpty(), hasCalled)@endif
  @if(hasCalled)
    <div class="grid thirds">
      @template.overview.chart(title = "Calls", figure = Formats.number(total.calls()), note = Formats.bytes(total.requestBytes() + total.responseBytes()) + " relayed", chart = figures.calls())
      @template.overview.chart(title = "Errors", figure = Formats.number(total.failures()), note = Amounts.percent(total.failures(), total.calls()) + " of calls", chart = figures.errors())
      @template.overview.chart(title = "Latency", figure = total.calls() == 0 ? "–" : Amounts.duration(total.percentileMicros(50)), note = total.calls() == 0 ? "" : "median; 95% within " + Amounts.duration(total.percentileMicros(95)), chart = figures.latency())
    </div>
  @endif
  @if(hasCalled || !servers.isEmpty())
    <div class="grid thirds">
      <section class="card flush" aria-label="Servers" data-live="/overview/health">@template.overview.health(visit, servers)</section>
      @if(hasCalled)
        @for(String ranked : List.of("servers", "tools"))
          <section class="card flush" aria-label="Trending ${ranked}">
            <header><h2>Trending ${ranked}</h2><span class="muted small">Calls</span></header>
            <ol class="list ranks" hx-get="/overview/${ranked}?period=${span}" hx-trigger="load"></ol>
          </section>
        @endfor
      @endif
    </div>
  @endif
`)
