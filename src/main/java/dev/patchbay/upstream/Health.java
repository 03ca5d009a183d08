package dev.patchbay.upstream;

/**
 * How a server is doing. None of the texts holds a secret.
 *
 * @param problem why the last attempt failed; empty unless it is failed or signed out
 * @param stderr the last lines of its latest process
 */
public record Health(State state, String problem, String stderr) {
  /** Where its connection stands. */
  public enum State {
    /** Not running, and started by the next call. */
    IDLE,
    STARTING,
    CONNECTED,
    SIGNED_OUT,
    FAILED
  }
}
