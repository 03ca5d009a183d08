@import dev.patchbay.console.Visit
@import dev.patchbay.playground.Conversation
@import java.util.List
@param Visit visit
@param List<Conversation.Summary> conversations
@param String previous
@param String next
@template.playground.frame(visit = visit, content = @`
  @if(conversations.isEmpty() && visit.text("q").isEmpty())
    <div class="card">
      @template.empty(icon = "playground", title = "No conversations yet", content = @`
        <p>They are kept here, where only you can see them.</p>
        <a class="button primary" href="/playground">Start one</a>
      `)
    </div>
  @else
    <form class="row" role="search">
      <input class="grow" type="search" name="q" value="${visit.text("q")}" placeholder="Search the titles" aria-label="Search the titles">
      <button>@template.icon("search")Search</button>
    </form>
    <div class="card flush">
      @if(conversations.isEmpty())
        @template.empty(icon = "search", title = "No conversation matches", content = @`<p>A title is the start of the first message.</p>`)
      @else
        @template.playground.conversations(conversations)
      @endif
    </div>
    @template.pager(previous, next)
  @endif
`)
