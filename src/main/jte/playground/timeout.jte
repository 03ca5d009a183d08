@param int seconds
<label>Timeout <input type="number" name="timeout" value="${seconds}" min="1" max="3600"><small>How many seconds a model may stay silent.</small></label>
