@param dev.patchbay.console.playground.Chat chat
@param dev.patchbay.playground.Draft words
@if(!words.thinking().isBlank())
  <details class="aside"><summary>Thinking</summary><p class="muted small lines">${words.thinking().strip()}</p></details>
@endif
@if(!words.text().isBlank())${chat.prose(words.text())}@endif
