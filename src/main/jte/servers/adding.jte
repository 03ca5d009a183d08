@param dev.patchbay.console.Visit visit
@param gg.jte.Content content
@template.frame.page(visit = visit, title = "Add a server", content = @`
  <nav class="tabs" aria-label="Ways to add">
    @template.tab(visit, "/servers/add", "Command or URL")
    @template.tab(visit, "/servers/paste", "Paste a config")
    @template.tab(visit, "/servers/registry", "Registry")
  </nav>
  ${content}
`)
