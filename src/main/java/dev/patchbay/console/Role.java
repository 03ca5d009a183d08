package dev.patchbay.console;

/** Who may have a page. Each includes those that follow it. */
public enum Role {
  ANYONE,
  USER,
  /** Of the workspace that is chosen. */
  ADMIN,
  OPERATOR
}
