@param dev.patchbay.console.Visit visit
@template.servers.adding(visit = visit, content = @`
  <form class="card stack form" method="post" hx-post="/servers/add" autocomplete="off" spellcheck="false">
    <label>Name <input name="name" placeholder="memory" required autofocus maxlength="128"><small>Its tools get this prefix, as in memory__read_graph.</small></label>
    <label>Command or URL
      <input class="mono" name="target" placeholder="npx -y @modelcontextprotocol/server-memory" required>
      <small>A command runs on Patchbay's machine, with no shell. Give paths in full.@if(!visit.isOperator()) Only allowed commands and hosts can be used.@endif</small>
    </label>
    <label>Secrets, if it needs any
      <textarea class="mono" name="secrets" rows="3" placeholder="API_KEY=value"></textarea>
      <small>One on each line: variables for a command, headers for a URL. They are stored encrypted, and never shown again.</small>
    </label>
    @template.servers.pin(false)
    @template.servers.personal(false)
    <div class="actions"><button class="primary">Add server</button></div>
  </form>
`)
