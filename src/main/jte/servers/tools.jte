@import dev.patchbay.console.servers.ToolRow
@param dev.patchbay.console.Visit visit
@param dev.patchbay.console.servers.ServerView server
@param dev.patchbay.console.Paged<ToolRow> tools
@template.servers.frame(visit = visit, server = server, content = @`
  @template.servers.readonly(server)
  @if(server.awaitsReview())<p class="notice warn">Some of these are withheld until they are <a href="${server.address("review")}">reviewed</a>.</p>@endif
  <form class="row" role="search">
    <input type="hidden" name="name" value="${server.name()}">
    <input class="grow" type="search" name="q" value="${visit.text("q")}" placeholder="Filter by name or description" aria-label="Filter">
    <button>Filter</button>
  </form>
  <div class="card flush">
    @if(tools.items().isEmpty())
      @template.empty(icon = "tools", title = "No tools", content = @`
        <p>${visit.text("q").isEmpty() ? "The server lists none, or has not been reached." : "None of its tools mentions that."}</p>
      `)
    @endif
    <ul class="list">@for(ToolRow tool : tools.items())@template.servers.tool(server, tool)@endfor</ul>
  </div>
  @template.pager(tools.previous(), tools.next(), tools.summary())
`)
