@import dev.patchbay.console.Formats
@param dev.patchbay.console.library.Doc doc
<li class="entry">
  <span class="format" aria-hidden="true">${doc.get("format")}</span>
  <div class="stack tight">
    <div class="row">
      <a class="name" href="${doc.address("document")}">${doc.get("title")}</a>
      <span class="muted small grow clamp one">${doc.place()}</span>
      @for(String tag : doc.tags())<span class="badge tag">${tag}</span>@endfor
      @if(!doc.get("visibility").equals("workspace"))<span class="badge info capital">${doc.get("visibility")}</span>@endif
    </div>
    @if(doc.facts().has("snippet"))
      !{var pieces = doc.snippet();}
      <p class="lines">@for(int i = 0; i < pieces.size(); i++)@if(i % 2 == 1)<mark>${pieces.get(i)}</mark>@else${pieces.get(i)}@endif@endfor</p>
    @endif
    <small class="muted clamp">${doc.author()} · @template.time(doc.millis("updatedAt")) · version ${doc.get("version")} · ${Formats.bytes(doc.number("fileSize"))}</small>
  </div>
</li>
