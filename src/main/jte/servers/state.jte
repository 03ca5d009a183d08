@import dev.patchbay.upstream.Health.State
@param State state
@if(state == State.CONNECTED)<span class="badge dot good">Connected</span>
@elseif(state == State.STARTING)<span class="badge dot info">Starting</span>
@elseif(state == State.SIGNED_OUT)<span class="badge dot warn">Needs a sign-in</span>
@elseif(state == State.FAILED)<span class="badge dot bad">Failed</span>
@else<span class="badge dot" title="It starts with the next call">Idle</span>
@endif
