@param dev.patchbay.console.tools.Question question
@param String server
!{var refusals = @`
  <button type="button" data-action="decline">Decline</button>
  <button type="button" class="quiet" data-action="cancel">Dismiss</button>
`;}
<form class="notice info stack schema" aria-label="Question" data-question="${question.id()}" data-post="/tools/answer/${question.id()}">
  <h2>${server.isEmpty() ? "The server" : "Server '" + server + "'"} ${question.isVisit() ? "asks you to open a page" : "has a question"}</h2>
  @if(question.isVisit())
    @template.tools.visit(elicitation = question.params(), more = refusals)
  @else
    <p class="lines">${question.params().text("message")}</p>
    @template.form.fields(fields = question.form().fields())
    <div class="actions"><button class="primary">Answer</button>${refusals}</div>
  @endif
</form>
