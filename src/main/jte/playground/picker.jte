@import dev.patchbay.console.Formats
@import dev.patchbay.playground.Provider
@param java.util.List<Provider> providers
<dialog class="picker" aria-label="Choose a model" closedby="any">
  <form class="row" method="dialog">
    <input class="grow" type="search" name="wanted" maxlength="200" autocomplete="off" placeholder="Search, or type a model's name" aria-label="Model">
    <button class="quiet icon-only" aria-label="Close">@template.icon("close")</button>
  </form>
  <div class="offers">
    @for(Provider provider : providers)
      <section data-provider="${provider.name()}">
        <h2>${provider.name()}</h2>
        <div hx-get="/playground/models?provider=${Formats.inUrl(provider.name())}" hx-trigger="picking from:closest dialog once">
          <p class="muted small">Asking for its models…</p>
        </div>
        <button class="quiet typed" type="button" data-model hidden></button>
      </section>
    @endfor
  </div>
</dialog>
