package dev.patchbay.testing;

/** How a client reaches Patchbay. */
public enum Transport {
  STDIO,
  HTTP
}
