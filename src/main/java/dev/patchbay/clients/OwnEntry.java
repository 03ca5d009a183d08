package dev.patchbay.clients;

import dev.patchbay.config.Hosting;
import dev.patchbay.config.SelfLaunch;
import dev.patchbay.config.Target;
import java.util.regex.Pattern;

/** Spots an entry that leads back to Patchbay. */
public final class OwnEntry {
  private OwnEntry() {}

  /** Whether it starts Patchbay, or reaches it directly or through some bridge. */
  public static boolean is(Target target, Hosting hosting) {
    if (target instanceof Target.Remote remote) {
      return isAddress(remote.url().toString(), hosting)
          || remote.headers().values().stream().anyMatch(OwnEntry::holdsKey);
    }
    return target instanceof Target.Command command
        && (SelfLaunch.runsPatchbay(command)
            || command.args().stream().anyMatch(arg -> isAddress(arg, hosting) || holdsKey(arg)));
  }

  private static boolean isAddress(String url, Hosting hosting) {
    String base = "https?://(localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0|\\[::1]):" + hosting.port();
    base += hosting.publicBase().map(own -> "|" + Pattern.quote(own)).orElse("");
    return url.matches("(?i)(" + base + ")((/w/[^/]+)?/mcp|/sse)/?(\\?.*)?");
  }

  private static boolean holdsKey(String text) {
    return text.matches("(.*\\W)?pb_[0-9a-f]{56}");
  }
}
