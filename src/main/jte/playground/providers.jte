@import dev.patchbay.console.Formats
@import dev.patchbay.console.Visit
@import dev.patchbay.playground.Choice
@import dev.patchbay.playground.Provider
@import dev.patchbay.playground.ProviderKind
@import java.util.List
@param Visit visit
@param List<Provider> providers
@param Choice libraryModel = null
@template.playground.frame(visit = visit, content = @`
  <div class="setup">
    <div class="stack">
      @if(providers.isEmpty())
        <div class="card">
          @template.empty(icon = "playground", title = "No providers yet", content = @`
            <p>Everyone in this workspace can use a provider's models. Nobody can read its key.</p>
          `)
        </div>
      @else
        <ul class="card flush list providers">
          @for(Provider provider : providers)
            <li class="stack tight">
              <div class="row spread">
                <h2 class="name grow">${provider.name()}</h2>
                <span class="badge dot" hx-get="/playground/providers/check?provider=${Formats.inUrl(provider.name())}" hx-trigger="load" hx-swap="outerHTML">Checking</span>
              </div>
              <p class="muted small lines">${provider.url()} · ${provider.hasKey() ? "key stored" : "no key"}</p>
              <details class="aside">
                <summary>Edit or remove</summary>
                <form class="stack" method="post" hx-post="/playground/providers/change">
                  <input type="hidden" name="name" value="${provider.name()}">
                  <input type="hidden" name="kind" value="${provider.kind().id()}">
                  <label>URL <input name="url" value="${provider.url()}" required></label>
                  <label>API key <input type="password" name="key" autocomplete="new-password" placeholder="${provider.hasKey() ? "Leave empty to keep the stored one" : "None"}"></label>
                  @template.playground.timeout(provider.timeoutSeconds())
                  <div class="actions">
                    <button class="primary">Save</button>
                    <button class="quiet danger" type="button" hx-post="/playground/providers/remove" hx-params="name" hx-confirm="Remove ${provider.name()} and its key?">Remove</button>
                  </div>
                </form>
              </details>
            </li>
          @endfor
        </ul>
        <form class="card stack library-model" method="post" hx-post="/playground/providers/library-model">
          <div class="stack tight">
            <h2>Answers from the library</h2>
            <p class="muted lines">@if(libraryModel == null)<code>pluggedin_ask_knowledge_base</code> gives clients the matching passages. Choose a model, and it writes an answer from them, with citations.@else<code>pluggedin_ask_knowledge_base</code> sends the matching passages to <b>${libraryModel.model()}</b> at ${libraryModel.provider()}, which writes the answer.@endif</p>
          </div>
          <input type="hidden" name="model">
          <div class="actions">
            <button type="button" data-pick>Choose a model</button>
            @if(libraryModel != null)<button class="quiet">Use none</button>@endif
          </div>
        </form>
        @template.playground.picker(providers)
      @endif
    </div>
    <form class="card stack new-provider" method="post" hx-post="/playground/providers">
      <h2>Add a provider</h2>
      <label>Kind
        <select name="kind">
          @for(ProviderKind kind : ProviderKind.values())
            <option value="${kind.id()}" data-url="${kind.usualUrl}">${kind.label}</option>
          @endfor
        </select>
      </label>
      <label>API key <input type="password" name="key" autocomplete="new-password"><small>Stored encrypted, and never shown again. A local endpoint may need none.</small></label>
      <label>URL <input name="url" inputmode="url" autocomplete="off"></label>
      <label>Name <input name="name" maxlength="40" autocomplete="off"></label>
      @template.playground.timeout(Provider.USUAL_TIMEOUT_SECONDS)
      <div class="actions"><button class="primary">Add provider</button></div>
    </form>
  </div>
`)
