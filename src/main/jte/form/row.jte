@param dev.patchbay.console.form.Field field
@param String path
@param String row
@param dev.patchbay.protocol.Json value
<div class="element">
  <input type="hidden" name="${path}" value="${row}">
  @template.form.field(field = field.row(), path = path + "/" + row, value = value)
  <button type="button" class="quiet icon-only remove" aria-label="Remove from ${field.label()}">@template.icon("close")</button>
</div>
