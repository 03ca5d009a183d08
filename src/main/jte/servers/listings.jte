@import dev.patchbay.console.Formats
@import dev.patchbay.registry.Listing
@param dev.patchbay.registry.Registry.Matches matches
@if(matches.listings().isEmpty())
  @template.empty(icon = "search", title = "Nothing found", content = @`<p>No server has that in its name.</p>`)
@endif
<ul class="list">
  @for(Listing listing : matches.listings())
    <li class="stack tight">
      <div class="row">
        <a class="name" href="/servers/install?server=${Formats.inUrl(listing.name())}">${listing.name()}</a>
        <span class="muted small grow">${listing.version()}</span>
        @if(!listing.status().equals("active"))<span class="badge warn">${listing.status()}</span>@endif
        @for(String kind : listing.kinds())<span class="badge">${kind}</span>@endfor
      </div>
      <p class="muted clamp">${listing.description()}</p>
    </li>
  @endfor
  @if(matches.more())<li class="muted">There may be more. Narrow the search.</li>@endif
</ul>
