package dev.patchbay.protocol;

import org.jspecify.annotations.Nullable;

/** Patchbay itself as a client, with no capabilities and no wish for logs. */
public interface OwnCaller extends Caller {
  @Override
  default Json info() {
    return Profile.PATCHBAY;
  }

  @Override
  default Fields capabilities() {
    return Fields.EMPTY;
  }

  @Override
  default @Nullable LogLevel logLevel() {
    return null;
  }
}
