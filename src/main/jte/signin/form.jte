@param dev.patchbay.console.Visit visit
@param boolean hasProvider
@if(!visit.text("link").isEmpty())
  @template.frame.alone(visit = visit, title = "Welcome", content = @`
    <p class="muted">This link signs you in as the operator, who manages every workspace. It works once.</p>
    <form class="stack" method="post" hx-post="/sign-in/link">
      <input type="hidden" name="link" value="${visit.text("link")}">
      <button class="primary" autofocus>Open the console</button>
    </form>
  `)
@else
  @template.frame.alone(visit = visit, title = "Sign in", content = @`
    @if(hasProvider)
      <form class="stack" method="post" hx-post="/sign-in/provider">
        <input type="hidden" name="next" value="${visit.text("next")}">
        <button class="primary">Sign in with your organisation</button>
      </form>
      <p class="divider">or</p>
    @endif
    <form class="stack" method="post" hx-post="/sign-in/key">
      <input type="hidden" name="next" value="${visit.text("next")}">
      <label>Key <input type="password" name="key" placeholder="pb_…" autocomplete="current-password" required autofocus="${!hasProvider}"></label>
      <button class="${hasProvider ? null : "primary"}">Sign in with a key</button>
    </form>
    <p class="muted small">If you run this Patchbay, <code>patchbay console</code> prints a link that signs you in.</p>
  `)
@endif
