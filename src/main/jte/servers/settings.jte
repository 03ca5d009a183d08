@import dev.patchbay.console.Formats
@param dev.patchbay.console.Visit visit
@param dev.patchbay.console.servers.ServerView server
!{var appearance = server.config().appearance();}
@template.servers.frame(visit = visit, server = server, content = @`
  @template.servers.readonly(server)
  <fieldset class="settings" disabled="${!server.isStored()}">
    <header><h2>For clients</h2><p>How the server is named and explained.</p></header>
    <form class="card stack" method="post" hx-post="${server.address("presentation")}">
      <label>Prefix <input class="mono" name="prefix" value="${appearance.prefix()}"><small>Its tools are named prefix__tool. With none, they keep their own names.</small></label>
      <label>Instructions <textarea name="instructions" rows="4">${appearance.instructionText()}</textarea><small>Models get these after the server's own.</small></label>
      @template.servers.pin(appearance.pinned())
      <div class="actions"><button>Save</button></div>
    </form>

    <header><h2>Secrets</h2><p>${server.isRemote() ? "Headers for each request." : "Its environment variables."} A value can be replaced, and is never shown.</p></header>
    <div class="card stack">
      @for(String name : server.secretNames())
        <div class="row">
          <b class="mono name">${name}</b><span class="muted grow" aria-hidden="true">••••••••</span>
          <button class="quiet small danger" aria-label="Remove ${name}" hx-confirm="Remove ${name}?" hx-post="${server.address("secret")}&remote=${server.isRemote()}&secret=${Formats.inUrl(name)}">Remove</button>
        </div>
      @endfor
      <form class="stack" method="post" hx-post="${server.address("secret")}&remote=${server.isRemote()}">
        <div class="grid narrow">
          <label>Name <input class="mono" name="secret" placeholder="${server.isRemote() ? "X-API-Key" : "API_KEY"}" required autocomplete="off"></label>
          <label>Value <input type="password" name="value" required autocomplete="new-password"></label>
        </div>
        <div class="actions"><button>Set secret</button></div>
      </form>
    </div>

    @if(server.isRemote())
      <header><h2>Sign-in</h2><p>Most providers need no client of your own.</p></header>
      <form class="card stack" method="post" hx-post="${server.address("sign-in")}">
        @template.servers.personal(server.config().isPersonal())
        <div class="grid narrow">
          <label>OAuth client id <input name="clientId" value="${server.clientId()}" autocomplete="off"></label>
          <label>Client secret <input type="password" name="clientSecret" autocomplete="new-password" placeholder="${server.clientId().isEmpty() ? null : "Unchanged"}"></label>
        </div>
        <small class="muted">Register it with the redirect URI <code>${visit.baseUrl()}/connections/callback</code>.</small>
        <div class="actions"><button>Save sign-in</button></div>
      </form>
    @endif

    @if(server.isStored())
      <header><h2>Command or URL</h2><p>${visit.isOperator() ? "The server is started anew." : "Its secrets are removed, and must be given again."}</p></header>
      <form class="card stack" method="post" hx-post="${server.address("target")}">
        <p class="mono lines muted">${server.target()}</p>
        <label>Replace it with <input class="mono" name="target" required autocomplete="off" spellcheck="false"></label>
        <div class="actions"><button>Replace</button></div>
      </form>

      <header><h2>Remove</h2><p>Its secrets and sign-ins go with it.</p></header>
      <div class="card"><button class="danger" hx-post="${server.address("remove")}" hx-confirm="Remove ${server.name()}, with its secrets and sign-ins?">@template.icon("trash")Remove this server</button></div>
    @endif
  </fieldset>
`)
