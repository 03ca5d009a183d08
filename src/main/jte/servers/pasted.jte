@param dev.patchbay.admin.ServerAdmin.Pasted pasted
<p class="notice good" role="status">Added ${String.join(", ", pasted.added())}.</p>
@for(String reason : pasted.leftOut())<p class="notice warn">${reason}</p>@endfor
<div class="actions"><a class="button primary" href="/servers">See the servers</a><a class="button" href="/servers/paste">Paste another</a></div>
