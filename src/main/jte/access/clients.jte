@import dev.patchbay.access.Key
@param dev.patchbay.console.Visit visit
@param dev.patchbay.clients.RemoteEntry entry
@param boolean isOpen
@param boolean hasProvider
@param dev.patchbay.console.Paged<Key> keys
@template.frame.page(visit = visit, title = "Clients and keys", lead = "One entry gives a client every server of this workspace.", content = @`
  <div class="stack" id="clients">
    <section class="card stack">
      <div>
        <h2>Connect a client</h2>
        <p class="muted">
          @if(hasProvider)The client has you sign in with your organisation.
          @elseif(entry.key() == null)Clients on this machine need no key.
          @else Put a key in place of ${entry.key()}.@if(visit.isAdmin()) A new key comes with these entries filled in.@endif
          @endif
        </p>
      </div>
      @template.access.entries(entry)
    </section>
    @if(visit.isAdmin())
      <form class="card stack" method="post" hx-post="/clients/keys" hx-target="#clients" hx-swap="innerHTML show:window:top" autocomplete="off">
        <h2>New key</h2>
        <div class="grid narrow">
          @if(visit.isOperator())
            <label>User <input name="user" maxlength="255" placeholder="A user of its own"></label>
          @else
            <label>User
              <select name="user"><option value="">A user of its own</option><option>${visit.identity().user()}</option></select>
            </label>
          @endif
          <label>Tools <input class="mono" name="tools" placeholder="All, or files__*, memory__*"></label>
          <label>Expires
            <select name="days"><option value="">Never</option><option value="1">In a day</option><option value="30">In 30 days</option><option value="90">In 90 days</option><option value="365">In a year</option></select>
          </label>
        </div>
        <label class="check"><input type="checkbox" name="admin">Admin<small>Manages this workspace's servers and keys, and so can run programs on this machine.</small></label>
        @if(isOpen)<p class="notice warn">Once there is a key, every HTTP client needs one, on this machine too.</p>@endif
        <div class="actions"><button class="primary">Create key</button></div>
      </form>
    @endif
    @if(!keys.items().isEmpty())
      <section class="card flush">
        <header><h2>Keys</h2></header>
        <table>
          <thead><tr><th>User</th><th class="not-on-phone">Tools</th><th class="not-on-phone">Created</th><th>Expires</th><th><span class="unseen">Actions</span></th></tr></thead>
          <tbody>
            @for(Key key : keys.items())
              <tr>
                <td><div class="row"><span class="name">${key.identity().user()}</span>@if(key.identity().admin())<span class="badge accent">Admin</span>@endif</div><span class="mono muted">${key.identity().id()}</span></td>
                <td class="not-on-phone">@if(key.identity().isRestricted())<span class="mono lines">${String.join(", ", key.identity().tools())}</span>@else All@endif</td>
                <td class="muted not-on-phone">@template.time(key.createdAt())</td>
                <td class="muted">@if(key.expiresAt() == Key.NEVER)Never@else@template.time(key.expiresAt())@endif</td>
                <td class="fit number">
                  @if(key.isValid())
                    <button class="quiet small danger" hx-post="/clients/keys/${key.identity().id()}/revoke" hx-confirm="Revoke this key? Its clients are cut off at once.">Revoke</button>
                  @else
                    <span class="badge">${key.revoked() ? "Revoked" : "Expired"}</span>
                  @endif
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      </section>
      @template.pager(keys.previous(), keys.next(), keys.summary())
    @endif
  </div>
`)
