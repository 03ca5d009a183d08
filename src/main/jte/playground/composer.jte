@import dev.patchbay.console.playground.Composer
@import dev.patchbay.playground.Choice
@import dev.patchbay.playground.Prompt
@param Composer composer
@param String action
@param boolean continues = false
<div class="dock">
  <form class="card composer" method="post" hx-post="${action}" hx-target="${continues ? ".turn:last-child" : null}" hx-swap="outerHTML">
    <textarea name="message" rows="${continues ? 1 : 3}" aria-label="Message" placeholder="${continues ? "Reply to all models" : "Ask anything"}" autofocus="${!continues}"></textarea>
    <div class="actions">
      <span class="chosen" data-most="${Prompt.MOST_MODELS}">
        @for(Choice model : composer.models())
          @template.playground.chip(model.provider(), model.model())
        @endfor
      </span>
      <button class="small" type="button" data-pick>@template.icon("plus")Add a model</button>
      <div class="row sending">
        <label class="check"><input type="checkbox" role="switch" name="tools" checked="${composer.tools()}">Tools</label>
        <label class="check"><input type="checkbox" role="switch" name="library" checked="${composer.library()}">Library</label>
        <button class="primary send">@template.icon("send")Send</button>
        @if(continues)
          <button class="stop-all" type="button" hx-post="${action}/stop" hx-params="none">@template.icon("stop")Stop all</button>
        @endif
      </div>
    </div>
  </form>
</div>
<template id="chip">@template.playground.chip("", "")</template>
@template.playground.picker(composer.providers())
