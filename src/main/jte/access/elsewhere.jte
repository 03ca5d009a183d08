@param dev.patchbay.console.Visit visit
@template.frame.page(visit = visit, title = "Connections", content = @`
  <form class="card flush" method="post" hx-post="/frame/workspace">
    <input type="hidden" name="workspace" value="${visit.text("workspace")}">
    <input type="hidden" name="next" value="${visit.with("workspace", "")}">
    @template.empty(icon = "workspaces", title = "This link is for " + visit.text("workspace"), content = @`
      <p>You are in ${visit.workspace()} now.</p>
      <button class="primary">Switch and continue</button>
    `)
  </form>
`)
