@import dev.patchbay.admin.ServerWatch
@import dev.patchbay.servers.ToolChange
@param dev.patchbay.console.Visit visit
@param dev.patchbay.console.servers.ServerView server
@param dev.patchbay.console.Paged<ToolChange> changes
@template.servers.frame(visit = visit, server = server, content = @`
  @if(changes.items().isEmpty())
    <div class="card flush">
      @template.empty(icon = "check", title = "Nothing to review", content = @`<p>A tool that is new or has changed waits here, and clients do not get it until it is approved.</p>`)
    </div>
  @else
    <form class="row spread" method="post" hx-post="${server.address("approve")}">
      <p class="muted">Clients do not get these tools until you approve them.</p>
      @for(ToolChange change : changes.items())<input type="hidden" name="change" value="${ServerWatch.fingerprintOf(change)}">@endfor
      <button class="primary">Approve all shown</button>
    </form>
  @endif
  @for(ToolChange change : changes.items())
    <form class="card stack" method="post" hx-post="${server.address("approve")}">
      <input type="hidden" name="change" value="${ServerWatch.fingerprintOf(change)}">
      <div class="row spread">
        <h2 class="row"><span class="name">${change.name()}</span><span class="badge ${change.before() == null ? "info" : "warn"}">${change.before() == null ? "New" : "Changed"}</span></h2>
        <button class="small">Approve</button>
      </div>
      @template.diff(change.diff())
    </form>
  @endfor
  @template.pager(changes.previous(), changes.next(), changes.summary())
`)
