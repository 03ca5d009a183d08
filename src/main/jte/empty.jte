@param String icon
@param String title
@param gg.jte.Content content
<div class="empty">
  @template.icon(icon)
  <h2>${title}</h2>
  ${content}
</div>
