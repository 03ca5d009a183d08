package dev.patchbay.net;

import dev.patchbay.config.ConfigException;
import java.net.UnknownHostException;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** Puts a network failure in words for the operator. */
public final class Failures {
  private Failures() {}

  /** The cause and, where there is a usual one, the fix. It has no full stop. */
  public static String explain(Throwable failure) {
    String reason = reasonOf(failure);
    if (failure instanceof UnknownHostException) {
      return "the host name is unknown. Check the URL";
    }
    if (failure instanceof SSLException) {
      return "TLS failed: " + reason + ". For a private authority, set \"caFile\"";
    }
    return reason.contains("Connection refused")
        ? "connection refused. Check the URL, and that something listens there"
        : reason;
  }

  private static String reasonOf(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null && !(root instanceof ConfigException)) {
      root = root.getCause();
    }
    return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
  }
}
