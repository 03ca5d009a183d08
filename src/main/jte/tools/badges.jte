@param dev.patchbay.console.tools.Offering offering
@if(offering.isReadOnly())<span class="badge good">Read-only</span>@endif
@if(offering.isDestructive())<span class="badge bad">Destructive</span>@endif
@if(!offering.item().server().isEmpty())<span class="badge tag">${offering.item().server()}</span>@endif
