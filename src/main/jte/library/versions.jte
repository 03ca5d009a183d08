@import dev.patchbay.console.library.Doc
@param Doc doc
@param int shown
<section class="card flush" aria-label="Versions">
  <header>
    <h2>Versions</h2>
    @if(doc.number("version") > 1)<a href="${doc.address("compare")}">Compare</a>@endif
  </header>
  <ol class="list versions">
    @for(Doc version : doc.versions())
      !{long number = version.number("versionNumber");}
      !{var change = version.facts().fields("contentDiff");}
      <li aria-current="${number == shown ? "true" : null}">
        <div class="row">
          <a class="name" href="${doc.address("document")}&amp;version=${number}">Version ${number}</a>
          @if(number > 1)
            <a class="small" href="${doc.address("compare")}&amp;to=${number}" aria-label="Changes in version ${number}"><span class="good">+${change.integer("additions", 0)}</span> <span class="bad">−${change.integer("deletions", 0)}</span></a>
          @endif
          <small class="muted number grow">@template.time(version.millis("createdAt"))</small>
        </div>
        <p class="small clamp">${version.author()}</p>
        <p class="small muted clamp">${dev.patchbay.io.Texts.shorten(version.get("changeSummary"), 500)}</p>
        @if(version.attribution().facts().has("prompt"))<p class="small muted clamp" title="${version.attribution().get("prompt")}">Prompt: ${version.attribution().get("prompt")}</p>@endif
      </li>
    @endfor
  </ol>
</section>
