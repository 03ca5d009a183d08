@import dev.patchbay.admin.Accounts.Account
@import dev.patchbay.console.Formats
@param dev.patchbay.console.Visit visit
@param java.util.List<Account> accounts
@template.frame.page(visit = visit, title = "Connections", lead = "Sign in to remote servers here, and your clients need none of their secrets.",
  actions = @`@if(!visit.text("server").isEmpty())<a class="button" href="/connections">All connections</a>@endif`, content = @`
  <div class="card flush">
    @if(accounts.isEmpty())
      @template.empty(icon = "connections", title = "Nothing to sign in to", content = @`<p>A remote server that takes your own account appears here.</p>`)
    @endif
    <ul class="list">
      @for(Account account : accounts)
        !{String user = account.scope().user(); boolean signedIn = account.standing().isSignedIn();}
        !{String which = "?server=" + Formats.inUrl(account.server().name()) + (user == null ? "" : "&user=" + Formats.inUrl(user));}
        <li class="stack">
          <form class="row spread" method="post" hx-post="/connections/sign-in${which}">
            <div>
              <div class="row"><span class="name">${account.server().name()}</span><span class="badge dot ${signedIn ? "good" : ""}">${signedIn ? "Signed in" : "Not signed in"}</span></div>
              <small class="muted">${account.server().target().label()} · ${user == null ? "One account for the whole workspace" : user.equals(visit.identity().user()) ? "Your own account" : "For clients with no key"}</small>
            </div>
            <div class="row">
              @if(signedIn)<button type="button" class="quiet small" hx-post="/connections/sign-out${which}">Disconnect</button>@endif
              <button class="small ${signedIn || user == null && accounts.size() > 1 ? "" : "primary"}">${signedIn ? "Sign in again" : "Sign in"}</button>
            </div>
          </form>
          <details>
            <summary class="muted small">Use a token or API key</summary>
            <form class="stack form" method="post" hx-post="/connections/token${which}" autocomplete="off">
              <div class="grid narrow">
                <label>Token <input type="password" name="token" required autocomplete="new-password"></label>
                <label>Header <input class="mono" name="header" placeholder="Authorization"></label>
              </div>
              <div class="actions"><button>Save token</button></div>
            </form>
          </details>
        </li>
      @endfor
    </ul>
  </div>
`)
