@import dev.patchbay.console.Assets
@import dev.patchbay.console.Section
@param dev.patchbay.console.Visit visit
<aside class="sidebar">
  <div class="brand-row">
    <a class="brand" href="/"><img src="${Assets.url("logo.svg")}" alt="">Patchbay</a>
    <button class="quiet icon-only menu" aria-label="Menu" aria-expanded="false">@template.icon("menu")</button>
  </div>
  <details class="switcher">
    <summary aria-label="Switch workspace"><span><small>Workspace</small><b>${visit.workspace()}</b></span>@template.icon("switch")</summary>
    <form hx-post="/frame/workspace">
      @for(Section section : Section.values())
        @if(section.owns(visit.path()))<input type="hidden" name="next" value="${section.path}">@endif
      @endfor
      @for(String name : visit.workspaces())
        <button class="quiet" name="workspace" value="${name}"><span>${name}</span>@if(name.equals(visit.workspace()))@template.icon("check")@endif</button>
      @endfor
    </form>
  </details>
  <nav aria-label="Console">
    @for(Section section : Section.values())
      @if(!section.heading.isEmpty())<small>${section.heading}</small>@endif
      @if(section.isOpenTo(visit))
        <a href="${section.path}" aria-current="${section.owns(visit.path()) ? "page" : null}">
          @template.icon(section.id())${section.label}
          @if(section == Section.NOTIFICATIONS)<span id="unread" data-live="/frame/unread">@template.frame.unread(visit)</span>@endif
        </a>
      @endif
    @endfor
  </nav>
  <footer>
    <span><b>${visit.identity().user()}</b><small>${visit.isOperator() ? "All workspaces" : visit.isAdmin() ? "Admin" : "Member"}</small></span>
    <button class="quiet icon-only" hx-post="/sign-out" aria-label="Sign out" title="Sign out">@template.icon("sign-out")</button>
  </footer>
</aside>
