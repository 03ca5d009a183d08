package dev.patchbay.activity;

import dev.patchbay.config.ActivitySettings;
import dev.patchbay.gateway.Monitor;
import dev.patchbay.store.Store;
import java.util.function.Supplier;

/** Records every call. */
public record Activity(Store store, Supplier<ActivitySettings> settings)
    implements Monitor, AutoCloseable {
  @Override
  public void close() {}
}
