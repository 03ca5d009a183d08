@import dev.patchbay.console.library.DocumentPages
@param dev.patchbay.console.Visit visit
@param dev.patchbay.console.library.Doc doc
@param Integer from
@param Integer to
@param String diff
@template.frame.page(visit = visit, title = doc.get("title"), lead = "What changed from version " + from + " to version " + to + ".", assets = java.util.List.of("workbench.css"), actions = @`
  <a class="button" href="${doc.address("document")}">Read the latest</a>
`, content = @`
  <div class="with-aside">
    <div class="card stack">
      <form class="row compare" action="/library/compare">
        <input type="hidden" name="id" value="${doc.get("id")}">
        <label>From version<input type="number" name="from" value="${from}" min="1" max="${doc.get("version")}" required></label>
        <label>To version<input type="number" name="to" value="${to}" min="1" max="${doc.get("version")}" required></label>
        <button>Compare</button>
      </form>
      @if(diff.isEmpty())
        <p class="muted">No lines differ.</p>
      @else
        @template.diff(dev.patchbay.io.Texts.shorten(diff, DocumentPages.LONGEST_SHOWN))
      @endif
      @if(diff.length() > DocumentPages.LONGEST_SHOWN)<p class="muted">The rest is left out. <code>patchbay doc diff</code> prints all of it.</p>@endif
    </div>
    <aside>@template.library.versions(doc, to)</aside>
  </div>
`)
