@import dev.patchbay.console.Visit
@import gg.jte.Content
@param Visit visit
@param Content content
@template.frame.page(visit = visit, title = "Playground", lead = "Put one question to several models, with this workspace's tools and library.", assets = java.util.List.of("playground.css", "playground.js"), content = @`
  <nav class="tabs" aria-label="Playground">
    <a href="/playground" aria-current="${visit.path().equals("/playground") ? "page" : null}">New chat</a>
    <a href="/playground/history" aria-current="${visit.path().equals("/playground/history") ? "page" : null}">History</a>
    @if(visit.isAdmin())
      <a href="/playground/providers" aria-current="${visit.path().equals("/playground/providers") ? "page" : null}">Providers</a>
    @endif
  </nav>
  ${content}
`)
