@import dev.patchbay.console.Formats
@import dev.patchbay.console.tools.Block
@import dev.patchbay.console.tools.JsonText
@import dev.patchbay.console.tools.Transcript
@import dev.patchbay.protocol.ErrorCode
@param dev.patchbay.protocol.Message response
@param Long micros
@param java.util.List<Transcript.Line> messages
<div class="row">
  <h2>Result</h2>
  @if(response.isError())
    <span class="badge bad dot">Error ${response.error().integer("code", 0)}</span>
  @elseif(response.result().isTrue("isError"))
    <span class="badge warn dot">Tool error</span>
  @else
    <span class="badge good dot">OK</span>
  @endif
  <span class="muted number grow">${dev.patchbay.console.workbench.Amounts.duration(micros)} · ${Formats.bytes(response.json().size())}</span>
</div>
@if(response.hasErrorCode(ErrorCode.URL_ELICITATION_REQUIRED))
  <div class="notice info stack">
    <h2>Visit this first, and then call again</h2>
    @for(var elicitation : response.error().fields("data").elements("elicitations"))
      @template.tools.visit(elicitation = elicitation.fields())
    @endfor
  </div>
@elseif(response.isError())
  <p class="notice bad lines">${response.error().text("message")}</p>
@else
  !{var blocks = Block.allIn(response.result());}
  @if(blocks.isEmpty())<p class="muted">It is empty.</p>@endif
  @for(Block block : blocks)
    @template.tools.block(block)
  @endfor
@endif
<details>
  <summary>Raw messages <span class="badge">${messages.size()}</span></summary>
  <div class="stack tight">
    @for(Transcript.Line line : messages)
      <small class="muted">${line.isSent() ? "Sent" : "Received"}</small>
      @template.workbench.text(JsonText.indented(line.message().json()), 100_000)
    @endfor
  </div>
</details>
