@param dev.patchbay.console.library.Doc doc
@if(doc.get("status").equals("added"))
  <span class="badge good dot">Added</span>
@elseif(doc.get("status").equals("updated"))
  <span class="badge good dot">Version ${doc.get("version")}</span>
@else
  <span class="badge">Already in the library</span>
@endif
<a href="${doc.address("document")}">Open</a>
