@import dev.patchbay.notification.Notification
@param dev.patchbay.console.Visit visit
@param java.util.List<Notification> notifications
@param Boolean hasOlder
<div class="card flush">
  @if(notifications.isEmpty())
    @template.empty(icon = "notifications", title = visit.flag("unread") ? "You have read them all" : "No notifications", content = @`
      <p>You will hear here when a server goes down or changes its tools, and when a model calls <code>pluggedin_send_notification</code>.</p>
    `)
  @else
    <ul class="list">
      @for(Notification notification : notifications)@template.notifications.one(notification)@endfor
    </ul>
  @endif
</div>
!{long page = dev.patchbay.console.workbench.Paging.of(visit).number();}
!{String address = "/notifications?unread=" + visit.flag("unread") + "&page=";}
@template.pager(previous = page > 1 ? address + (page - 1) : "", next = hasOlder ? address + (page + 1) : "")
