@param String text
@param int longest
<pre tabindex="0">&#10;${dev.patchbay.io.Texts.shorten(text, longest)}</pre>
@if(text.length() > longest)
  <small class="muted">These are the first ${dev.patchbay.console.Formats.number(longest)} of ${dev.patchbay.console.Formats.count(text.length(), "character")}.</small>
@endif
