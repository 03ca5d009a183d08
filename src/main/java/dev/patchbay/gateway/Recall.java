package dev.patchbay.gateway;

/** How a gateway uses the lists that its {@link Memory} has from earlier runs. */
public enum Recall {
  /** Shows them while the servers start, or until a lazy one is called. */
  WHILE_STARTING,
  /** Treats every server as lazy. */
  UNTIL_CALLED,
  /** Asks every server. */
  NEVER
}
