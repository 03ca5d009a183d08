@param java.util.Map<String, String> problems
@for(var problem : problems.entrySet())
  <small class="mistake" role="alert" data-for="${problem.getKey()}">${problem.getValue()}</small>
@endfor
