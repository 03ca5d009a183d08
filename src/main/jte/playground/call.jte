@import dev.patchbay.console.playground.Words
@import dev.patchbay.playground.ToolCall
@param ToolCall call
@param String decide
!{boolean waits = call.state() == ToolCall.State.WAITING;}
<div class="call ${waits ? "warn" : ""}">
  <details open="${waits}">
    <summary>
      @template.icon("tools")
      <span class="grow mono">${call.tool()}</span>
      <span class="badge ${Words.of(call).tone()}">${Words.of(call).label()}</span>
    </summary>
    <small>Arguments</small>
    <pre>${Words.argumentsOf(call)}</pre>
    @if(!call.result().isEmpty())
      <small>Result</small>
      <pre>${call.result()}</pre>
    @endif
  </details>
  @for(String image : call.images())
    <img src="/playground/images/${image}" alt="An image from ${call.tool()}">
  @endfor
  @if(waits && !decide.isEmpty())
    <div class="row control">
      <button class="primary small" hx-post="${decide}&allow=true">Allow</button>
      <button class="small" hx-post="${decide}&allow=false">Deny</button>
      <small class="muted">It may change things.</small>
    </div>
  @endif
</div>
