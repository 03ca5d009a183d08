package dev.patchbay.testing;

/** The two generations of the protocol, each with its latest revision. */
public enum Era {
  LEGACY("2025-11-25"),
  MODERN("2026-07-28");

  private final String version;

  Era(String version) {
    this.version = version;
  }

  public String version() {
    return version;
  }
}
