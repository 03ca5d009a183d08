@import dev.patchbay.library.FileImport
!{String limit = dev.patchbay.console.Formats.bytes(FileImport.MAX_FILE_BYTES);}
<form id="drop" class="drop stack" aria-label="Add files" data-max-bytes="${FileImport.MAX_FILE_BYTES}" data-too-large="It is too large: the limit is ${limit}. Split it.">
  <div class="row">
    @template.icon("upload")
    <p class="grow"><b>Drop files anywhere on this page.</b> <span class="muted">Markdown, text, JSON, XML, HTML, CSV, PDF or Word, up to ${limit} each.</span></p>
    <label class="button primary">Choose files<input type="file" class="unseen" multiple></label>
  </div>
  <details class="quiet">
    <summary>Tags, category and visibility</summary>
    <div class="grid narrow">@template.library.labels(chosen = name -> "", none = "Default")</div>
    <small class="muted">By default, this workspace can see a new document, and a new version keeps its labels.</small>
  </details>
  <ul id="uploads" aria-label="Uploads" aria-live="polite"></ul>
  <template><li><span class="name"></span><span class="state"><progress value="0" aria-label="Sent"></progress></span></li></template>
</form>
