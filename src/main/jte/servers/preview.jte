@param dev.patchbay.registry.Installation installation
<pre tabindex="0">${String.join("\n", installation.summary())}</pre>
<div class="actions"><button>Review again</button><button type="button" class="primary" hx-post="/servers/install">Install</button></div>
