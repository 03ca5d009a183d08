@import dev.patchbay.console.Formats
@import dev.patchbay.console.workbench.Paging
@param dev.patchbay.console.Visit visit
@param long total
!{Paging paging = Paging.of(visit);}
@template.pager(
  previous = paging.number() > 1 ? visit.with("page", paging.number() - 1) : "",
  next = paging.end(total) < total ? visit.with("page", paging.number() + 1) : "",
  summary = Formats.number(Math.min(total, paging.offset() + 1)) + " to " + Formats.number(paging.end(total)) + " of " + Formats.number(total))
