@param String text
<div class="copyable"><pre tabindex="0">${text}</pre><button type="button" class="small" data-copy>@template.icon("copy")Copy</button></div>
