package dev.patchbay.gateway;

/** Hears what happens in a gateway. It is called on the event loop, so it must only take note. */
public interface Monitor {
  default void called(CallRecord call) {}

  /** Said again for each attempt that fails. The report holds none of the server's secrets. */
  default void serverDown(String workspace, String server, String report) {}

  /** The server logged an error. The report holds none of its secrets, and may be of any length. */
  default void serverComplained(String workspace, String server, String report) {}
}
