@param String unified
<div class="diff" tabindex="0">
  @for(String line : unified.replaceFirst("^--- .*\n\\+\\+\\+ .*\n", "").lines().toList())
    @if(line.startsWith("+"))<ins>${line}</ins>@elseif(line.startsWith("-"))<del>${line}</del>@else<span class="${line.startsWith("@@") ? "hunk" : null}">${line}</span>@endif
  @endfor
</div>
