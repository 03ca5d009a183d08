@import dev.patchbay.console.Formats
@param java.util.List<String> models
@param String problem = ""
@if(problem.isEmpty())
  <span class="badge dot good">Connected, with ${Formats.count(models.size(), "model")}</span>
@else
  <span class="badge dot bad">Not connected</span>
  <p class="notice bad problem">${problem}</p>
@endif
