@import dev.patchbay.console.Formats
@import dev.patchbay.console.servers.ServerView
@import dev.patchbay.protocol.ListKind
@param java.util.List<ServerView> servers
@if(servers.isEmpty())
  @template.empty(icon = "servers", title = "No servers yet", content = @`
    <p>Add one by its command or URL, bring over those that your client has, or find one in the registry.</p>
    <div class="row">
      <a class="button" href="/servers/add">Enter a command or URL</a>
      <a class="button" href="/servers/paste">Paste a config</a>
      <a class="button" href="/servers/registry">Search the registry</a>
    </div>
  `)
@else
  <table>
    <thead><tr><th>Server</th><th class="not-on-phone">Source</th><th>State</th><th class="number">Tools</th></tr></thead>
    <tbody>
      @for(ServerView server : servers)
        <tr>
          <td><a class="name" href="${server.address("status")}">${server.name()}</a><small class="muted clamp one">${server.target()}</small></td>
          <td class="fit muted not-on-phone">${server.source()}</td>
          <td class="fit">@template.servers.badges(server)</td>
          <td class="fit number">${server.status().profile() == null ? "–" : Formats.number(server.count(ListKind.TOOLS))}</td>
        </tr>
      @endfor
    </tbody>
  </table>
@endif
