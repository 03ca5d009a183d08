@param dev.patchbay.console.servers.ServerView server
<span class="badges">
  @if(server.config().isEnabled())@template.servers.state(server.status().health().state())@else<span class="badge">Disabled</span>@endif
  @if(server.awaitsReview())<a class="badge warn" href="${server.address("review")}">Changes to review</a>@endif
</span>
