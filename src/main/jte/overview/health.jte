@import dev.patchbay.console.Formats
@import dev.patchbay.upstream.Health.State
@param dev.patchbay.console.Visit visit
@param java.util.List<dev.patchbay.gateway.ServerStatus> servers
!{int shown = dev.patchbay.console.overview.OverviewPage.ROWS;}
!{long troubled = servers.stream().map(server -> server.health().state()).filter(state -> state == State.FAILED || state == State.SIGNED_OUT).count();}
<header>
  <h2>Servers</h2>
  @if(troubled > 0)
    <span class="badge bad">${troubled} of ${servers.size()} ${troubled == 1 ? "needs" : "need"} attention</span>
  @elseif(!servers.isEmpty())
    <span class="muted small">${Formats.count(servers.size(), "server")}, none failing</span>
  @endif
</header>
<ul class="list ranks">
  @for(var server : servers.stream().limit(shown).toList())
    <li>
      @if(visit.isAdmin())
        <a class="name" href="/servers/status?name=${Formats.inUrl(server.config().name())}" title="${server.health().problem()}">${server.config().name()}</a>
      @else
        <span class="name">${server.config().name()}</span>
      @endif
      @template.servers.state(server.health().state())
    </li>
  @else
    <li class="muted">There are none yet.</li>
  @endfor
</ul>
