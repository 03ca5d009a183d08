@import dev.patchbay.console.Section
@import dev.patchbay.console.Visit
@import gg.jte.Content
@import java.util.List
@param Visit visit
@param String title
@param String lead = ""
@param Content actions = null
@param List<String> assets = java.util.List.of()
@param boolean wide = false
@param Content content
@template.frame.document(visit = visit, title = title, assets = assets, content = @`
  <a class="skip" href="#main">Skip to the content</a>
  @template.frame.sidebar(visit)
  <main id="main" class="${wide ? "wide" : null}">
    <header class="page-head">
      <div>
        @for(Section section : Section.values())
          @if(section.owns(visit.path()) && !section.path.equals(visit.path()) && !section.label.equals(title) && section.isOpenTo(visit))
            <a class="crumb" href="${section.path}">@template.icon("back")${section.label}</a>
          @endif
        @endfor
        <h1>${title}</h1>
        @if(!lead.isEmpty())<p class="muted">${lead}</p>@endif
      </div>
      @if(actions != null)<div class="row">${actions}</div>@endif
    </header>
    ${content}
  </main>
`)
