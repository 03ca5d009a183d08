@import dev.patchbay.console.Visit
@import dev.patchbay.console.playground.Composer
@import dev.patchbay.playground.Conversation
@import java.util.List
@param Visit visit
@param Composer composer
@param List<Conversation.Summary> recent
@template.playground.frame(visit = visit, content = @`
  @if(composer.providers().isEmpty())
    <div class="card">
      @template.empty(icon = "playground", title = "Connect a model", content = @`
        <p>The playground works with Claude, Gemini, OpenAI, xAI, and any OpenAI-compatible endpoint such as Ollama.</p>
        @if(visit.isAdmin())
          <a class="button primary" href="/playground/providers">@template.icon("plus")Add a provider</a>
        @else
          <p>Ask an admin of this workspace to add a provider.</p>
        @endif
      `)
    </div>
  @else
    <div class="opening">
      <h2>What would you like to try?</h2>
      @template.playground.composer(composer = composer, action = "/playground")
      <p class="muted small">Read-only tools run by themselves. Any other tool waits for your click.</p>
      @if(!recent.isEmpty())
        <section class="card flush">
          <header><h2>Recent</h2><a href="/playground/history">All conversations</a></header>
          @template.playground.conversations(recent)
        </section>
      @endif
    </div>
  @endif
`)
