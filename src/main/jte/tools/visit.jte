@param dev.patchbay.protocol.Fields elicitation
@param gg.jte.Content more = null
!{String host = dev.patchbay.console.tools.Question.hostOf(elicitation);}
<p class="lines">${elicitation.text("message")}</p>
<pre tabindex="0">${elicitation.text("url")}</pre>
@if(host.isEmpty())<p class="notice warn">This is not the address of a web page, so it cannot be opened from here.</p>@endif
<div class="actions">
  @if(!host.isEmpty())<a class="button primary" href="${elicitation.text("url")}" target="_blank" rel="noopener noreferrer" data-action="accept">Open ${host}</a>@endif
  ${more}
</div>
