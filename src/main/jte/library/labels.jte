@param java.util.function.UnaryOperator<String> chosen
@param String none
<label>Tags<input name="tags" value="${chosen.apply("tags")}" placeholder="Separated by commas"></label>
<label>Category
  <select name="category">
    <option value="">${none}</option>
    @for(String category : dev.patchbay.library.Labels.CATEGORIES)@template.form.option(category, category, chosen.apply("category"))@endfor
  </select>
</label>
<label>Visible to
  <select name="visibility">
    <option value="">${none}</option>
    @for(String visibility : java.util.List.of("private", "workspace", "public"))
      @template.form.option(visibility, dev.patchbay.console.library.Doc.audience(visibility), chosen.apply("visibility"))
    @endfor
  </select>
</label>
