@import dev.patchbay.console.Formats
@import dev.patchbay.console.tools.JsonText
@import dev.patchbay.console.tools.Offering
@import dev.patchbay.protocol.ListKind
@param dev.patchbay.console.Visit visit
@param Offering offering
!{var fields = offering.form().fields();}
!{String verb = offering.kind() == ListKind.TOOLS ? "Call" : offering.kind() == ListKind.PROMPTS ? "Get" : "Read";}
@template.frame.page(visit = visit, title = offering.item().name(), lead = offering.title(), assets = java.util.List.of("workbench.css", "tools.js"), actions = @`@template.tools.badges(offering)`, content = @`
  <%-- As Markdown, it could hide from a person what it tells a model. --%>
  @if(!offering.description().isEmpty())<p class="description lines" tabindex="0">${offering.description().strip()}</p>@endif
  <div class="halves">
    <div class="stack">
      <form id="call" class="card stack schema" data-post="${offering.address()}">
        <div class="row spread">
          <h2>Arguments</h2>
          @if(offering.kind() == ListKind.TOOLS)
            <label class="check small"><input type="checkbox" role="switch" id="as-json" autocomplete="off" data-post="/tools/json?name=${Formats.inUrl(offering.item().name())}">Edit as JSON</label>
          @endif
        </div>
        <fieldset id="fields" class="stack bare">
          @if(fields.isEmpty())<p class="muted">There are none to fill in.</p>@endif
          @template.form.fields(fields = fields)
        </fieldset>
        <div id="json" hidden></div>
        <div class="actions">
          <button id="run" class="primary">@template.icon("play")${verb}</button>
          <button id="cancel" type="button" hidden>@template.icon("stop")Cancel</button>
          <small class="muted not-on-phone">Ctrl+Enter</small>
        </div>
      </form>
      @if(!offering.item().definition().isEmpty())
        <details class="card"><summary>Definition</summary>@template.workbench.text(JsonText.indented(offering.item().definition()), 100_000)</details>
      @endif
    </div>
    <section id="outcome" class="card stack" aria-label="Result" aria-live="polite">
      @template.empty(icon = "play", title = "No result yet", content = @`<p>Progress, questions and the answer appear here.</p>`)
    </section>
  </div>
  <template id="running">
    <div id="progress">@template.tools.progress(dev.patchbay.protocol.Fields.EMPTY)</div>
    <div id="questions" class="stack"></div>
    <div id="result" class="stack"></div>
    <ol id="log" aria-label="Log"></ol>
  </template>
`)
