@import dev.patchbay.console.Formats
@import dev.patchbay.console.tools.Offering
@import dev.patchbay.io.Texts
@import dev.patchbay.protocol.ListKind
@import java.util.List
@param dev.patchbay.console.Visit visit
@param dev.patchbay.gateway.Survey survey
@param ListKind kind
@param dev.patchbay.console.Paged<Offering> found
!{String word = Offering.word(kind);}
@template.frame.page(visit = visit, title = "Tools", lead = "All that a client of this workspace is offered. Pick one to try it.", assets = List.of("workbench.css"), content = @`
  <nav class="tabs" aria-label="Kinds">
    @for(ListKind each : ListKind.values())
      <a href="/tools?kind=${Offering.word(each)}" aria-current="${each == kind ? "page" : null}"><span class="capital">${Offering.word(each)}</span> <span class="badge">${Formats.number(survey.items(each).size())}</span></a>
    @endfor
  </nav>
  <form class="row" role="search" hx-get="/tools" hx-trigger="input delay:120ms, submit" hx-select="#found" hx-target="#found" hx-swap="outerHTML" hx-replace-url="true">
    <input type="hidden" name="kind" value="${word}">
    <input type="search" class="grow" name="q" value="${visit.text("q")}" placeholder="Search ${word}" aria-label="Search ${word}" autocomplete="off" autofocus>
    <select name="server" aria-label="Server">
      <option value="">All servers</option>
      @for(var server : survey.servers())
        @template.form.option(server.config().name(), server.config().name(), visit.text("server"))
      @endfor
    </select>
  </form>
  <div id="found" class="stack">
    <div class="card flush">
      @if(survey.items(kind).isEmpty())
        @template.empty(icon = "tools", title = "No " + word + " yet", content = @`
          <p>They appear here as soon as a server offers some.</p>
          @if(visit.isAdmin())<a class="button primary" href="/servers">Go to servers</a>@endif
        `)
      @elseif(found.items().isEmpty())
        @template.empty(icon = "search", title = "Nothing matches", content = @`<p>Try fewer words, or another server.</p>`)
      @else
        <ul class="list links">
          @for(Offering offering : found.items())
            <li>
              <div class="row">
                <a class="name mono" href="${offering.address()}">${offering.item().name()}</a>
                <span class="muted grow clamp one">${Texts.shorten(offering.title(), 200)}</span>
                @template.tools.badges(offering)
              </div>
              <p class="muted clamp">${Texts.shorten(offering.description(), 400)}</p>
            </li>
          @endfor
        </ul>
      @endif
    </div>
    @template.pager(found.previous(), found.next(), found.summary())
  </div>
`)
