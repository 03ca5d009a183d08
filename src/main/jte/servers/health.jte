@import dev.patchbay.console.Formats
@import dev.patchbay.protocol.ListKind
@import dev.patchbay.upstream.Health
@param dev.patchbay.console.servers.ServerView server
!{Health health = server.status().health(); var profile = server.status().profile();}
@if(health.state() == Health.State.SIGNED_OUT)
  <div class="notice warn row spread">
    <span>This server needs a sign-in before it shows its tools.</span>
    <a class="button small" href="/connections?server=${Formats.inUrl(server.name())}">Sign in</a>
  </div>
@elseif(!health.problem().isEmpty())
  <p class="notice bad lines">${health.problem()}</p>
@endif
<section class="card stack">
  <dl class="facts">
    <dt>State</dt><dd>@template.servers.badges(server)</dd>
    <dt>${server.isRemote() ? "URL" : "Runs"}</dt><dd><span class="mono lines">${server.target()}</span></dd>
    <dt>Source</dt><dd>${server.source()}</dd>
    @if(profile != null)
      <dt>Calls itself</dt><dd>${server.introduction()}</dd>
      <dt>Protocol</dt><dd>${profile.revision()}</dd>
      <dt>Offers</dt>
      <dd>${Formats.count(server.count(ListKind.TOOLS), "tool")}, ${Formats.count(server.count(ListKind.PROMPTS), "prompt")} and ${Formats.count(server.count(ListKind.RESOURCES), "resource")}</dd>
    @endif
  </dl>
  @if(server.count(ListKind.TOOLS) > 0)
    <div class="row">
      <a class="button primary" href="/tools?server=${Formats.inUrl(server.name())}">@template.icon("play")Call a tool</a>
      <a class="button" href="/clients">Connect a client</a>
    </div>
  @endif
</section>
@if(profile != null && !profile.instructions().isBlank())
  <section class="card stack tight"><h2>What it tells models</h2><p class="lines muted">${profile.instructions()}</p></section>
@endif
@if(!server.isRemote())
  <section class="card stack">
    <h2>Standard error</h2>
    @if(health.stderr().isBlank())<p class="muted">It has written nothing.</p>@else<pre tabindex="0">${health.stderr()}</pre>@endif
  </section>
@endif
