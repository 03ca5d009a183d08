@param dev.patchbay.console.Visit visit
@param java.util.List<dev.patchbay.notification.Notification> notifications
@param Boolean hasOlder
@template.frame.page(visit = visit, title = "Notifications", lead = "What models have to tell you, and what Patchbay has noticed about your servers.", assets = java.util.List.of("workbench.css"), actions = @`
  <button hx-post="/notifications/read-all">@template.icon("check")Mark all as read</button>
`, content = @`
  <nav class="tabs" aria-label="Which">
    <a href="/notifications" aria-current="${visit.flag("unread") ? null : "page"}">All</a>
    <a href="/notifications?unread=true" aria-current="${visit.flag("unread") ? "page" : null}">Unread</a>
  </nav>
  <div class="stack" data-live="/notifications/live?unread=${visit.flag("unread")}&amp;page=${visit.number("page", 1)}">@template.notifications.list(visit, notifications, hasOlder)</div>
`)
