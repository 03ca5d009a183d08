@import dev.patchbay.console.library.Doc
@import java.util.List
@param dev.patchbay.console.Visit visit
@param Boolean isSearch
@param Boolean isFiltered
@param List<Doc> documents
@param Long total
@param String note
@template.frame.page(visit = visit, title = "Library", lead = "Documents that you and your models can search, read and revise.", assets = List.of("workbench.css", "library.js"), content = @`
  @template.library.drop()
  <form id="search" class="stack tight" role="search" hx-get="/library" hx-trigger="input delay:250ms, submit, refresh" hx-select="#found" hx-target="#found" hx-swap="outerHTML" hx-replace-url="true">
    <div class="row">
      <input type="search" class="grow" name="q" value="${visit.text("q")}" placeholder="Search by words or by meaning" aria-label="Search the library" autocomplete="off">
      <select name="sort" aria-label="Order">
        <option value="">Newest first</option>
        @template.form.option("date_asc", "Oldest first", visit.text("sort"))
        @template.form.option("title", "By title", visit.text("sort"))
        @template.form.option("size", "Largest first", visit.text("sort"))
      </select>
    </div>
    <details class="quiet" open="${isFiltered}">
      <summary>Filters</summary>
      <div class="grid narrow">
        @template.library.labels(chosen = visit::text, none = "Any")
        <label>Source
          <select name="source">
            <option value="">Any</option>
            @template.form.option("upload", "Uploaded", visit.text("source"))
            @template.form.option("ai_generated", "Written by a model", visit.text("source"))
            @template.form.option("api", "API", visit.text("source"))
          </select>
        </label>
        <label>Model<input name="modelName" value="${visit.text("modelName")}" placeholder="Any"></label>
        <label>Added from<input type="date" name="dateFrom" value="${visit.text("dateFrom")}"></label>
        <label>Added until<input type="date" name="dateTo" value="${visit.text("dateTo")}"></label>
      </div>
    </details>
  </form>
  <div id="found" class="stack">
    @if(!note.isEmpty())<p class="notice info">${note}</p>@endif
    <div class="card flush">
      @if(documents.isEmpty() && (isSearch || isFiltered))
        @template.empty(icon = "search", title = "Nothing matches", content = @`<p>Try other words, or fewer filters.</p>`)
      @elseif(documents.isEmpty())
        @template.empty(icon = "library", title = "No documents yet", content = @`<p>Add files above. What a model saves with <code>pluggedin_create_document</code> appears here too.</p>`)
      @else
        <ul class="list links">
          @for(Doc doc : documents)@template.library.entry(doc)@endfor
        </ul>
      @endif
    </div>
    @if(!isSearch)@template.library.pages(visit, total)@endif
  </div>
`)
