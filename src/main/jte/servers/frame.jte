@param dev.patchbay.console.Visit visit
@param dev.patchbay.console.servers.ServerView server
@param gg.jte.Content content
@template.frame.page(visit = visit, title = server.name(), actions = @`
  @if(server.config().isEnabled())<button hx-post="${server.address("restart")}">@template.icon("restart")Restart</button>@endif
  @if(server.isStored())<button hx-post="${server.address("enable")}&enabled=${!server.config().isEnabled()}">${server.config().isEnabled() ? "Disable" : "Enable"}</button>@endif
`, content = @`
  <nav class="tabs" aria-label="This server">
    @template.tab(visit, server.address("status"), "Status")
    @template.tab(visit, server.address("tools"), "Its tools")
    @if(server.config().appearance().pinned())@template.tab(visit, server.address("review"), "Review")@endif
    @template.tab(visit, server.address("settings"), "Settings")
  </nav>
  ${content}
`)
