@import dev.patchbay.gateway.CallRecord.Outcome
@import java.util.List
@param dev.patchbay.console.Visit visit
@param List<String> servers
@param List<dev.patchbay.activity.Entry> entries
!{String query = visit.with("paused", "").substring(visit.path().length());}
@template.frame.page(visit = visit, title = "Activity", lead = visit.isAdmin() ? "Every tool call, prompt and resource read, as it ends." : "Your own tool calls, prompts and resource reads, as they end.", assets = List.of("workbench.css"), actions = @`
  <label class="check"><input type="checkbox" role="switch" name="paused" form="filter" checked="${visit.flag("paused")}">Pause</label>
  <a id="export" class="button" href="/activity/export${query}" download>@template.icon("download")Export CSV</a>
`, content = @`
  <form id="filter" class="row filters" role="search" hx-get="/activity" hx-trigger="input from:main delay:250ms, submit" hx-select="#calls" hx-select-oob="#export" hx-target="#calls" hx-swap="outerHTML" hx-replace-url="true">
    <input type="search" class="grow" name="item" value="${visit.text("item")}" placeholder="Exact tool, prompt or URI" aria-label="Tool, prompt or URI">
    @if(visit.isAdmin())<input type="search" name="user" value="${visit.text("user")}" placeholder="User or key" aria-label="User or key">@endif
    <select name="server" aria-label="Server">
      <option value="">All servers</option>
      @for(String server : servers)@template.form.option(server, server, visit.text("server"))@endfor
    </select>
    <select name="outcome" aria-label="Outcome">
      <option value="">Any outcome</option>
      @for(Outcome outcome : Outcome.values())@template.form.option(outcome.name(), dev.patchbay.console.activity.ActivityPages.label(outcome), visit.text("outcome"))@endfor
    </select>
    <select name="period" aria-label="Period">
      <option value="">Any time</option>
      @template.form.option("1h", "Last hour", visit.text("period"))
      @template.form.option("24h", "Last 24 hours", visit.text("period"))
      @template.form.option("7d", "Last 7 days", visit.text("period"))
      @template.form.option("30d", "Last 30 days", visit.text("period"))
    </select>
  </form>
  <div id="calls" class="stack" data-live="${visit.flag("paused") ? null : "/activity/live" + query}">@template.activity.rows(visit, entries)</div>
`)
