@param java.util.List<String> models
@param String problem = ""
@for(String model : models)
  <button class="quiet" type="button" data-model="${model}">${model}</button>
@endfor
@if(models.isEmpty())
  <p class="muted small lines">${problem.isEmpty() ? "It lists no models." : problem} You can still type a model's name.</p>
@endif
