@import dev.patchbay.console.Formats
@param dev.patchbay.console.servers.ServerView server
@param dev.patchbay.console.servers.ToolRow tool
!{String which = "&tool=" + Formats.inUrl(tool.key());}
<li class="switched" hx-target="this" hx-swap="outerHTML">
  <input type="checkbox" role="switch" id="offer-${dev.patchbay.io.Digests.sha256(tool.key())}" name="offered" aria-label="Offer ${tool.key()}"
    checked="${!tool.shownAs().isEmpty()}" disabled="${!server.isStored() || !tool.switchable()}" hx-post="${server.address("switch-tool") + which}">
  <div>
    <div class="row">
      <b class="mono name">${tool.key()}</b>
      @if(!tool.shownAs().isEmpty())<span class="mono muted lines">as ${tool.shownAs()}</span>@else<span class="badge">${tool.switchable() ? "Hidden" : "Hidden by a pattern"}</span>@endif
      @if(!tool.newDescription().isEmpty())<span class="badge info">Reworded</span>@endif
    </div>
    <p class="muted clamp">${tool.description()}</p>
  </div>
  @if(server.isStored())
    <details>
      <summary class="button quiet small" aria-label="Edit ${tool.key()}">@template.icon("edit")Edit</summary>
    </details>
    <form class="stack" method="post" hx-post="${server.address("reword-tool") + which}">
      <label>Name for clients <input class="mono" name="newName" value="${tool.newName()}"><small>The whole name, with no prefix added. Leave it empty for the usual one.</small></label>
      <label>Description <textarea name="newDescription" rows="3" placeholder="${dev.patchbay.io.Texts.shorten(tool.ownDescription(), 600)}">${tool.newDescription()}</textarea></label>
      <div class="actions"><button class="primary">Save</button></div>
    </form>
  @endif
</li>
