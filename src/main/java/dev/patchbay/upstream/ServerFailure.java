package dev.patchbay.upstream;

import dev.patchbay.net.Failures;

/** Why a server gave no answer. The message reads on from the server's name. */
final class ServerFailure extends RuntimeException {
  enum Kind {
    /** Nothing was sent. */
    UNREACHABLE,
    /** The call did not run, because the connection's session or era is out of date. */
    STALE,
    /** The HTTP status suggests that the URL speaks another transport. */
    WRONG_TRANSPORT,
    /** The call did not run, for want of credentials that a person must give. */
    SIGNED_OUT,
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
    return new ServerFailure(
        Kind.UNREACHABLE, "cannot be reached at " + where + ": " + Failures.explain(cause) + ".");
  }

  static ServerFailure lost(Throwable cause) {
    return cause instanceof ServerFailure known
        ? known
        : new ServerFailure(Kind.LOST, "dropped the connection: " + Failures.explain(cause) + ".");
  }
}
