@param dev.patchbay.access.Keys.Issued issued
@param dev.patchbay.clients.RemoteEntry entry
<section class="card stack" id="issued">
  <div>
    <h2>The key for ${issued.key().identity().user()}</h2>
    <p class="muted">Copy it now. Patchbay keeps only its hash, and cannot show it again.</p>
  </div>
  @template.code(issued.secret())
</section>
<section class="card stack">
  <h2>Entries with this key</h2>
  @template.access.entries(entry)
</section>
<div class="actions"><a class="button primary" href="/clients">Done</a></div>
