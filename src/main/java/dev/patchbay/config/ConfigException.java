package dev.patchbay.config;

import java.util.function.Supplier;

/** A mistake in what the operator wrote. The message gives the place, the problem and the fix. */
public final class ConfigException extends RuntimeException {
  public ConfigException(String message) {
    super(message, null, false, false);
  }

  /** Says which option or variable a mistake is in. */
  public static <T> T about(String name, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (ConfigException e) {
      throw new ConfigException(name + ": " + e.getMessage());
    }
  }
}
