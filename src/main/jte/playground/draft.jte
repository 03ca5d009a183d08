@param dev.patchbay.console.playground.Chat chat
@param String answerId
@param dev.patchbay.playground.Draft draft
<div class="draft" id="draft-${answerId}">
  @template.playground.words(chat = chat, words = draft)
  <span class="typing" aria-hidden="true"><i></i><i></i><i></i></span>
</div>
