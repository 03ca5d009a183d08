@import dev.patchbay.console.Formats
@import dev.patchbay.console.playground.Chat
@import dev.patchbay.console.playground.Words
@import dev.patchbay.playground.Answer
@import dev.patchbay.playground.Draft
@import dev.patchbay.playground.Step
@param Chat chat
@param Answer answer
!{boolean isRunning = answer.state() == Answer.State.RUNNING;}
<article class="card answer ${answer.state().name().toLowerCase(java.util.Locale.ROOT)}" id="answer-${answer.id()}" aria-label="${answer.choice().model()}" tabindex="-1">
  <header>
    <h2 title="${answer.choice().model()}">${answer.choice().model()}</h2>
    <small class="grow muted">${answer.choice().provider()}</small>
    <span class="badge dot ${Words.of(answer.state()).tone()}">${Words.of(answer.state()).label()}</span>
  </header>
  <div class="said">
    @for(int i = 0; i < answer.steps().size(); i++)
      !{Step step = answer.steps().get(i);}
      @template.playground.words(chat = chat, words = step.words())
      @for(int j = 0; j < step.calls().size(); j++)
        @template.playground.call(call = step.calls().get(j), decide = isRunning ? "" : chat.action("decide", answer) + "&step=" + i + "&call=" + j)
      @endfor
      @if(!step.note().isEmpty())<p class="notice warn">${step.note()}</p>@endif
    @endfor
    @if(isRunning)
      @template.playground.draft(chat = chat, answerId = answer.id(), draft = Draft.EMPTY)
    @endif
    @template.playground.words(chat = chat, words = answer.unfinished())
    @if(!answer.note().isEmpty())
      <p class="notice ${answer.state() == Answer.State.FAILED ? "bad" : "warn"}">${answer.note()}</p>
    @endif
    @if(!answer.withheld().isEmpty())
      <details class="aside">
        <summary>${Formats.count(answer.withheld().size(), "tool")} not offered</summary>
        <p class="muted small lines">${answer.choice().provider()} would refuse a name in: ${String.join(", ", answer.withheld())}</p>
      </details>
    @endif
  </div>
  <footer>
    <p class="figures">
      @if(answer.tokensIn() + answer.tokensOut() > 0)
        <span title="Over all steps">${Formats.number(answer.tokensIn())} tokens in, ${Formats.number(answer.tokensOut())} out</span>
      @endif
      @if(!answer.steps().isEmpty())
        <span>first token ${Words.duration(answer.steps().get(0).usage().firstWordsMillis())}</span>
      @endif
      @if(!isRunning)<span title="Without the time spent waiting for you">total ${Words.duration(answer.millis())}</span>@endif
    </p>
    @if(isRunning || answer.state() == Answer.State.WAITING)
      <button class="quiet small control" hx-post="${chat.action("stop", answer)}">@template.icon("stop")Stop</button>
    @elseif(answer.canResume())
      <button class="small control" hx-post="${chat.action("resume", answer)}">@template.icon("restart")${answer.state() == Answer.State.FAILED || answer.steps().isEmpty() ? "Try again" : "Continue"}</button>
    @endif
  </footer>
</article>
