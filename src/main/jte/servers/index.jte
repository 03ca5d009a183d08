@param dev.patchbay.console.Visit visit
@param java.util.List<dev.patchbay.console.servers.ServerView> servers
@template.frame.page(visit = visit, title = "Servers", lead = "Clients of this workspace get the tools, prompts and resources of all of these.",
  actions = @`<a class="button primary" href="/servers/add">@template.icon("plus")Add a server</a>`,
  content = @`<div class="card flush" data-live="/servers/rows">@template.servers.rows(servers)</div>`)
