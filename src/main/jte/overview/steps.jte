@param dev.patchbay.console.Visit visit
@param boolean hasServer
@param boolean hasCalled
<section class="card welcome">
  <h2>Welcome to Patchbay</h2>
  <p class="muted">Connect a client once, and it gets the tools of all your servers.</p>
  <ol class="grid steps">
    @if(visit.isAdmin())
      <li class="${hasServer ? "done" : null}">
        <h3>Add a server@if(hasServer)<span class="unseen"> (done)</span>@endif</h3>
        <p class="muted">Give a command or a URL, paste the config that your client has, or pick one from the registry.</p>
        <a class="${hasServer ? "button" : "button primary"}" href="/servers/add">Add a server</a>
      </li>
    @endif
    <li class="${hasCalled ? "done" : null}">
      <h3>Call a tool@if(hasCalled)<span class="unseen"> (done)</span>@endif</h3>
      <p class="muted">Fill in its form, and see just what a model would get back.</p>
      <a class="${hasServer && !hasCalled ? "button primary" : "button"}" href="/tools">Browse the tools</a>
    </li>
    <li>
      <h3>Connect a client</h3>
      <p class="muted">Copy one entry into Claude, Cursor, VS Code or any other MCP client.</p>
      <a class="${hasServer && hasCalled ? "button primary" : "button"}" href="/clients">Connect a client</a>
    </li>
  </ol>
</section>
