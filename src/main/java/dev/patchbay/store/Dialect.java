package dev.patchbay.store;

/** The kinds of database, for the few statements that differ between them. */
public enum Dialect {
  SQLITE,
  POSTGRES
}
