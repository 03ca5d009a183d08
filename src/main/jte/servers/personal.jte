@param boolean checked
<label class="check"><input type="checkbox" name="personal" checked="${checked}">Each user has their own account<small>For a remote server. Users sign in to it under Connections.</small></label>
