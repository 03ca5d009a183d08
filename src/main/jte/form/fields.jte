@import dev.patchbay.console.form.Field
@param java.util.List<Field> fields
@param String path = ""
@param dev.patchbay.protocol.Json value = null
@for(Field field : fields)
  @template.form.field(field = field, path = field.pathUnder(path), value = field.within(value))
@endfor
