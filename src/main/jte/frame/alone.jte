@param dev.patchbay.console.Visit visit
@param String title
@param gg.jte.Content content
@template.frame.document(visit = visit, title = title, content = @`
  <main class="alone">
    <a class="brand" href="/"><img src="${dev.patchbay.console.Assets.url("logo.svg")}" alt="">Patchbay</a>
    <section class="card stack">
      <h1>${title}</h1>
      ${content}
    </section>
  </main>
`)
