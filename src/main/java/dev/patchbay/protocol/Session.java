package dev.patchbay.protocol;

/** A client that outlasts one request: a legacy session, or the client on stdio. */
public interface Session extends Peer {
  /** The revision that the client opened with. */
  String revision();

  /** Runs the action when the session ends, or now if it has. */
  void onEnd(Runnable action);
}
