@import dev.patchbay.admin.WorkspaceAdmin.Summary
@import dev.patchbay.console.Formats
@param dev.patchbay.console.Visit visit
@param java.util.List<Summary> workspaces
@template.frame.page(visit = visit, title = "Workspaces", lead = "Each has its own servers, keys, documents and activity. Clients with no key get the active one.", content = @`
  <div class="card flush">
    <ul class="list">
      @for(Summary workspace : workspaces)
        !{String which = "?name=" + Formats.inUrl(workspace.name());}
        <li class="row spread">
          <div>
            <div class="row"><span class="name">${workspace.name()}</span>@if(workspace.active())<span class="badge good">Active</span>@endif</div>
            <small class="muted">${Formats.count(workspace.servers(), "server")}</small>
          </div>
          <div class="row">
            @if(!workspace.active() && !workspace.name().equals("default"))
              <button class="quiet small danger" hx-post="/workspaces/remove${which}" hx-confirm="Delete ${workspace.name()} with its servers, documents and activity, and revoke its keys?">Remove</button>
            @endif
            @if(!workspace.active())<button class="small" hx-post="/workspaces/activate${which}">Make active</button>@endif
            <button class="small" hx-post="/frame/workspace?next=/servers&workspace=${Formats.inUrl(workspace.name())}">Open</button>
          </div>
        </li>
      @endfor
    </ul>
  </div>
  <form class="card stack" method="post" hx-post="/workspaces" autocomplete="off">
    <h2>New workspace</h2>
    <label class="form">Name <input name="name" placeholder="research" required maxlength="64"><small>Clients reach it at ${visit.baseUrl()}/w/NAME/mcp.</small></label>
    <div class="actions"><button class="primary">Create workspace</button></div>
  </form>
`)
