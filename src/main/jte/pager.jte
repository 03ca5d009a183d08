@param String previous
@param String next
@param String summary = ""
@if(!previous.isEmpty() || !next.isEmpty())
  <nav class="pager" aria-label="Pages">
    <span class="muted">${summary}</span>
    @if(!previous.isEmpty())<a class="button small" href="${previous}" rel="prev">Previous</a>@endif
    @if(!next.isEmpty())<a class="button small" href="${next}" rel="next">Next</a>@endif
  </nav>
@endif
