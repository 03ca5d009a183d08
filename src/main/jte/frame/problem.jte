@param dev.patchbay.console.Visit visit
@param int status
@param String message
!{String title = status == 404 ? "Not found" : status == 403 ? "Not allowed" : "That did not work";}
@if(visit.isSignedIn())
  @template.frame.page(visit = visit, title = title, content = @`@template.frame.notice(message)`)
@else
  @template.frame.alone(visit = visit, title = title, content = @`
    @template.frame.notice(message)
    <a class="button" href="/sign-in">Go to sign-in</a>
  `)
@endif
