@import dev.patchbay.io.Texts
@import dev.patchbay.protocol.Json
@param dev.patchbay.protocol.Fields progress
!{Json done = progress.get("progress");}
!{Json total = done == null ? null : progress.get("total");}
<div class="stack tight">
  <div class="row spread">
    <h2>Running</h2>
    @if(done != null)<span class="muted number">${Texts.shorten(done.plain(), 20)}${total == null ? "" : " of " + Texts.shorten(total.plain(), 20)}</span>@endif
  </div>
  <progress aria-label="Progress" value="${total == null ? null : done.plain()}" max="${total == null ? null : total.plain()}"></progress>
  @if(progress.text("message") != null)<p class="muted lines">${Texts.shorten(progress.text("message"), 1000)}</p>@endif
</div>
