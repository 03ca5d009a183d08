@param dev.patchbay.console.Visit visit
!{int unread = visit.unread();}
@if(unread > 0)<span class="count" title="Unread">${unread > 99 ? "99+" : Integer.toString(unread)}</span>@endif
