package dev.patchbay.config;

/** A mistake in what the operator wrote. The message gives the place, the problem and the fix. */
public final class ConfigException extends RuntimeException {
  public ConfigException(String message) {
    super(message, null, false, false);
  }
}
