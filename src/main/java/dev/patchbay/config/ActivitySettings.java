package dev.patchbay.config;

/** What is recorded of calls, and for how long. */
public record ActivitySettings() {
  static final ActivitySettings DEFAULT = new ActivitySettings();

  static ActivitySettings read(Section root) {
    return DEFAULT;
  }
}
