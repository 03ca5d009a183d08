@import dev.patchbay.notification.Notification
@param Notification notification
!{var notice = notification.notice();}
!{String id = notification.id();}
!{String tone = switch (notice.severity()) { case INFO -> "info"; case SUCCESS -> "good"; case WARNING -> "warn"; case ALERT -> "bad"; };}
<li class="notification stack tight ${notification.state() == Notification.State.UNREAD ? "unread" : ""}">
  <div class="row">
    <span class="badge capital ${tone}">${notice.severity().name().toLowerCase(java.util.Locale.ROOT)}</span>
    <h2 class="grow">@if(notification.state() == Notification.State.UNREAD)<span class="unseen">Unread: </span>@endif${notice.title()}</h2>
    <small class="muted">@template.time(notification.updatedAt())</small>
  </div>
  @if(notice.topic() == null)
    <div class="message">${dev.patchbay.console.Prose.markdown(notice.message())}</div>
  @else
    <pre class="message" tabindex="0">${notice.message()}</pre>
  @endif
  <div class="row">
    <small class="muted grow lines">From ${notice.sender()}${notification.count() > 1 ? " · " + dev.patchbay.console.Formats.count(notification.count(), "time") : ""}${notification.email() == null ? "" : " · email " + notification.facts().text("email")}</small>
    @if(notification.state() == Notification.State.UNREAD)
      <button id="read-${id}" class="quiet small" hx-post="/notifications/read?id=${id}">Mark as read</button>
    @endif
    @if(notification.state() == Notification.State.ACKNOWLEDGED)
      <span class="badge good">Done</span>
    @else
      <button id="done-${id}" class="quiet small" hx-post="/notifications/done?id=${id}">@template.icon("check")Mark as done</button>
    @endif
    <button id="delete-${id}" class="quiet small icon-only" hx-post="/notifications/delete?id=${id}" aria-label="Delete" title="Delete">@template.icon("trash")</button>
  </div>
</li>
