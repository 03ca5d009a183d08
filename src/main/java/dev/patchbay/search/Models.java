package dev.patchbay.search;

import dev.patchbay.config.Settings;
import dev.patchbay.net.Web;
import java.util.function.Supplier;

/** The embedding model that the settings name. */
public final class Models {
  public Models(Supplier<Settings> settings, Supplier<Web> web) {}
}
