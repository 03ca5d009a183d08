@import dev.patchbay.console.Formats
@import dev.patchbay.console.Prose
@import dev.patchbay.console.library.Doc
@import dev.patchbay.console.library.DocumentPages
@param dev.patchbay.console.Visit visit
@param Doc doc
@param Integer version
@param String text
@param Boolean mayChange
@param Boolean mayDelete
!{boolean isMarkup = doc.get("format").matches("md|html") && text.length() <= DocumentPages.LONGEST_SHOWN;}
@template.frame.page(visit = visit, title = doc.get("title"), lead = doc.get("description"), assets = java.util.List.of("workbench.css"), actions = @`
  @if(isMarkup)<a class="button" href="${visit.with("source", visit.flag("source") ? "" : "true")}">${visit.flag("source") ? "Show formatted" : "Show source"}</a>@endif
  <a class="button" href="${doc.address("original")}&amp;version=${version}" download>@template.icon("download")Download</a>
  @if(mayDelete)<button class="danger" hx-post="${doc.address("delete")}" hx-confirm="Delete this document and all its versions? This cannot be undone.">@template.icon("trash")Delete</button>@endif
`, content = @`
  @if(version != doc.number("version"))
    <div class="notice warn row">
      <p class="grow">This is version ${version}. <a href="${doc.address("document")}">The latest is ${doc.get("version")}.</a></p>
      @if(mayChange)<button class="small" hx-post="${doc.address("restore")}&amp;version=${version}">@template.icon("restart")Restore this version</button>@endif
    </div>
  @endif
  <div class="with-aside">
    <article class="card stack reading">
      @if(isMarkup && !visit.flag("source"))
        ${doc.get("format").equals("md") ? Prose.markdown(text) : Prose.html(text)}
      @else
        @template.workbench.text(text, DocumentPages.LONGEST_SHOWN)
      @endif
    </article>
    <aside class="stack">
      <dl class="card facts">
        <dt>Written by</dt><dd>${doc.author()}</dd>
        <dt>Added</dt><dd>@template.time(doc.millis("createdAt"))</dd>
        <dt>Visible to</dt><dd>${Doc.audience(doc.get("visibility"))}</dd>
        <dt>Category</dt><dd class="capital">${doc.get("category")}</dd>
        <dt>Size</dt><dd>${Formats.bytes(doc.number("fileSize"))}</dd>
        @if(!doc.tags().isEmpty())
          <dt>Tags</dt><dd class="row">@for(String tag : doc.tags())<a class="badge tag" href="/library?tags=${Formats.inUrl(tag)}">${tag}</a>@endfor</dd>
        @endif
        @if(doc.facts().has("parentDocumentId"))
          <dt>Based on</dt><dd><a href="/library/document?id=${Formats.inUrl(doc.get("parentDocumentId"))}">Another document</a></dd>
        @endif
      </dl>
      @template.library.versions(doc, version)
    </aside>
  </div>
`)
