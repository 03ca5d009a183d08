@param dev.patchbay.console.Visit visit
@template.servers.adding(visit = visit, content = @`
  <form class="row" role="search" method="post" hx-post="/servers/registry" hx-target="#listings">
    <input class="grow" type="search" name="q" placeholder="A part of the server's name" aria-label="Search the registry" autofocus>
    <button class="primary">Search</button>
  </form>
  <div class="card flush" id="listings" aria-live="polite">
    @template.empty(icon = "search", title = "Find a server", content = @`
      <p>Anyone can publish to a registry. You see what a server runs before it is installed.</p>
    `)
  </div>
`)
