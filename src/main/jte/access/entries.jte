@import dev.patchbay.clients.ClientApp
@param dev.patchbay.clients.RemoteEntry entry
<div class="stack" data-choice>
  <div class="chips" role="radiogroup" aria-label="Client">
    @for(ClientApp client : ClientApp.values())
      <label><input class="unseen" type="radio" name="client" value="${client.id()}" checked="${client == ClientApp.CLAUDE_CODE}">${client.title()}</label>
    @endfor
    <label><input class="unseen" type="radio" name="client" value="other">Other</label>
  </div>
  @for(ClientApp client : ClientApp.values())
    <div class="stack tight" data-chosen-by="${client.id()}" hidden="${client != ClientApp.CLAUDE_CODE}">
      @template.code(entry.asFileOf(client))
      <small class="muted">Add this to <code>${client.usualFileName()}</code>, and restart ${client.title()}.</small>
    </div>
  @endfor
  <div class="stack tight" data-chosen-by="other" hidden>
    @template.code(entry.url())
    <small class="muted">The transport is Streamable HTTP.@if(entry.key() != null) Send the key as <code>Authorization: Bearer KEY</code>.@endif</small>
  </div>
</div>
