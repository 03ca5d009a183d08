@import dev.patchbay.console.Visit
@import dev.patchbay.console.playground.Chat
@import dev.patchbay.console.playground.Composer
@param Visit visit
@param Chat chat
@param Composer composer
@template.frame.page(visit = visit, title = chat.conversation.title(), assets = java.util.List.of("playground.css", "playground.js"), actions = @`
  <button class="quiet danger" hx-post="${chat.path()}/delete" hx-confirm="Delete this conversation?">@template.icon("trash")Delete</button>
  <a class="button" href="/playground">@template.icon("plus")New chat</a>
`, content = @`
  <div class="turns" data-events="${chat.path()}/events">
    @template.playground.turns(chat = chat, from = 0)
  </div>
  @template.playground.composer(composer = composer, action = chat.path(), continues = true)
`)
