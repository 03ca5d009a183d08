@param String provider
@param String model
<span class="chip" title="${provider}">
  <input type="hidden" name="model" value="${provider}/${model}">
  <span>${model}</span>
  <button class="quiet icon-only" type="button" aria-label="Remove ${model}">@template.icon("close")</button>
</span>
