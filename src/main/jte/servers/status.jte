@param dev.patchbay.console.Visit visit
@param dev.patchbay.console.servers.ServerView server
@template.servers.frame(visit = visit, server = server, content = @`
  <div class="stack" data-live="${server.address("health")}">@template.servers.health(server)</div>
`)
