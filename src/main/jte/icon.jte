@param String name
<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d="${dev.patchbay.console.Icons.path(name)}"/></svg>
