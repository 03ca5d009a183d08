@import dev.patchbay.console.Formats
@import dev.patchbay.console.playground.Chat
@import dev.patchbay.playground.Answer
@import dev.patchbay.playground.Source
@import dev.patchbay.playground.Turn
@param Chat chat
@param int from
@for(Turn turn : chat.conversation.turns().subList(from, chat.conversation.turns().size()))
  <section class="turn">
    <p class="question lines"><span class="unseen">You: </span>${turn.question().prompt().text()}</p>
    @if(!turn.question().sources().isEmpty())
      <details class="sources">
        <summary>@template.icon("library")${Formats.count(turn.question().sources().size(), "passage")} from the library</summary>
        <ol class="card flush list">
          @for(Source source : turn.question().sources())
            <li>
              <span class="citation">${source.number()}</span>
              @if(source.document().isEmpty())<b>${source.label()}</b>@else<a class="name" href="${Chat.pathOf(source)}">${source.label()}</a>@endif
              <p class="muted lines">${source.passage()}</p>
            </li>
          @endfor
        </ol>
      </details>
    @endif
    @if(!turn.question().note().isEmpty())<p class="muted small lines">${turn.question().note()}</p>@endif
    <div class="answers">
      @for(Answer answer : turn.answers())
        @template.playground.answer(chat = chat, answer = answer)
      @endfor
    </div>
  </section>
@endfor
