@param dev.patchbay.console.form.Field field
<span class="${field.key().isEmpty() ? "unseen" : "caption"}">
  ${field.label()}
  <small>${field.required() ? "required" : ""}${field.required() && !field.hint().isEmpty() ? ", " : ""}${field.hint()}</small>
</span>
