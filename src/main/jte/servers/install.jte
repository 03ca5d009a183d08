@import dev.patchbay.registry.Question
@param dev.patchbay.console.Visit visit
@param dev.patchbay.registry.Listing listing
@param java.util.List<Question> questions
@param String obstacle
@template.frame.page(visit = visit, title = listing.name(), lead = "Version " + listing.version() + ". " + listing.description(), content = @`
  @if(listing.kinds().size() > 1)
    <nav class="chips" aria-label="Form to install">
      <a href="${visit.with("kind", "")}" aria-current="${visit.text("kind").isEmpty() ? "true" : null}">First usable</a>
      @for(String kind : listing.kinds())<a href="${visit.with("kind", kind)}" aria-current="${kind.equals(visit.text("kind")) ? "true" : null}">${kind}</a>@endfor
    </nav>
  @endif
  @if(!obstacle.isEmpty())
    @template.frame.notice(obstacle)
  @else
    <form class="card stack form" method="post" hx-post="/servers/preview" hx-target="#preview" autocomplete="off">
      <input type="hidden" name="server" value="${listing.name()}">
      <input type="hidden" name="version" value="${listing.version()}">
      <input type="hidden" name="kind" value="${visit.text("kind")}">
      <label>Name <input name="name" value="${listing.shortName()}" required maxlength="128"><small>Its tools get this prefix.</small></label>
      @for(Question question : questions)
        <label>
          <span>${question.name()}@if(!question.required()) <small>optional</small>@endif</span>
          @if(question.choices().isEmpty())
            <input type="${question.secret() ? "password" : "text"}" name="value.${question.name()}" placeholder="${question.fallback()}" required="${question.required()}" autocomplete="new-password">
          @else
            <select name="value.${question.name()}" required="${question.required()}">
              <option value="">${question.fallback()}</option>
              @for(String choice : question.choices())<option>${choice}</option>@endfor
            </select>
          @endif
          <small>${question.description()}</small>
        </label>
      @endfor
      <div class="stack" id="preview"><div class="actions"><button class="primary">Review</button></div></div>
    </form>
  @endif
`)
