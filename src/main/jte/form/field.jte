@import dev.patchbay.console.form.Field
@import dev.patchbay.console.form.Field.Kind
@param Field field
@param String path
@param dev.patchbay.protocol.Json value
@if(field.hasOneControl())
  <label data-path="${path}">
    @template.form.caption(field)
    @if(field.kind() == Kind.CHOICE)
      <select name="${path}">
        <option value="">${field.required() ? "Choose" : "Not set"}</option>
        @for(Field.Option option : field.options())
          <option value="${option.value().toString()}" selected="${field.selects(option, value)}">${option.label()}</option>
        @endfor
      </select>
    @elseif(field.kind() == Kind.TEXT || field.kind() == Kind.JSON)
      <%-- A parser drops the first line break, which must not be the value's own. --%>
      <textarea name="${path}" rows="1" spellcheck="false" class="${field.kind() == Kind.JSON ? "mono" : null}">&#10;${field.typed(value)}</textarea>
    @else
      <%-- An input for numbers would round them. --%>
      <input name="${path}" value="${field.typed(value)}" autocomplete="off">
    @endif
    @if(!field.description().isEmpty())<small class="lines">${field.description()}</small>@endif
  </label>
@else
  <fieldset class="stack" data-path="${path}">
    <legend>@template.form.caption(field)</legend>
    @if(!field.description().isEmpty())<small class="lines muted">${field.description()}</small>@endif
    @if(field.kind() == Kind.GROUP)
      @template.form.fields(fields = field.parts(), path = path, value = value)
    @elseif(field.kind() == Kind.CHOICES)
      <div class="choices">
        @for(Field.Option option : field.options())
          <label class="check"><input type="checkbox" name="${path}" value="${option.value().toString()}" checked="${field.selects(option, value)}">${option.label()}</label>
        @endfor
      </div>
    @else
      !{var rows = field.rowsOf(value);}
      @for(int row = 0; row < rows.size(); row++)
        @template.form.row(field = field, path = path, row = Integer.toString(row), value = rows.get(row))
      @endfor
      <%-- No pointer has this in it, and no row within this one has a path as long. --%>
      !{String blank = "~row" + path.length() + "~";}
      <template data-row="${blank}">@template.form.row(field = field, path = path, row = blank, value = field.row().preset())</template>
      <button type="button" class="${field.kind() == Kind.LIST ? "small add" : "small add once"}" aria-label="Add to ${field.label()}">@template.icon("plus")Add</button>
    @endif
  </fieldset>
@endif
