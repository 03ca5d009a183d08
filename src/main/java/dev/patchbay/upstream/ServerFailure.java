package dev.patchbay.upstream;

import dev.patchbay.config.ConfigException;
import java.net.UnknownHostException;
import java.util.Objects;
import javax.net.ssl.SSLException;

/** Why a server gave no answer. The message reads on from the server's name. */
final class ServerFailure extends RuntimeException {
  enum Kind {
    /** Nothing was sent. */
    UNREACHABLE,
    /** The call did not run, because the connection's session or era is out of date. */
    STALE,
    /** The HTTP status suggests that the URL speaks another transport. */
    WRONG_TRANSPORT,
    /** The connection ended or went silent. The call may have run. */
    LOST,
    /** Any other failure of one call. */
    FAILED
  }

  final Kind kind;

  ServerFailure(Kind kind, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  static boolean is(Throwable failure, Kind kind) {
    return failure instanceof ServerFailure known && known.kind == kind;
  }

  static ServerFailure unreachable(String where, Throwable cause) {
    if (cause instanceof ServerFailure known) {
      return known;
    }
    String reason = reasonOf(cause);
    if (cause instanceof UnknownHostException) {
      reason = "the host name is unknown. Check the URL";
    } else if (cause instanceof SSLException) {
      reason = "TLS failed: " + reason + ". For a private authority, set \"caFile\"";
    } else if (reason.contains("Connection refused")) {
      reason = "connection refused. Check the URL, and that something listens there";
    }
    return new ServerFailure(
        Kind.UNREACHABLE, "cannot be reached at " + where + ": " + reason + ".");
  }

  static ServerFailure lost(Throwable cause) {
    return cause instanceof ServerFailure known
        ? known
        : new ServerFailure(Kind.LOST, "dropped the connection: " + reasonOf(cause) + ".");
  }

  private static String reasonOf(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null && !(root instanceof ConfigException)) {
      root = root.getCause();
    }
    return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
  }
}
