@param dev.patchbay.console.servers.ServerView server
@if(!server.isStored())
  <p class="notice row">@template.icon("lock")<span class="grow">Read-only here. Change this server where it comes from: ${server.source()}.</span></p>
@endif
