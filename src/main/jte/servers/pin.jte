@param boolean checked
<label class="check"><input type="checkbox" name="pin" checked="${checked}">Review changed tools first<small>A tool that is new or has changed is withheld until an admin approves it.</small></label>
