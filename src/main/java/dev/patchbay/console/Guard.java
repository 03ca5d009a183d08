package dev.patchbay.console;

import io.vertx.core.http.HttpHeaders;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Objects;

/** Refuses a request that its sender may not make, or that another site may have caused. */
final class Guard {
  private Guard() {}

  static void check(Visit visit, Role role) {
    Asked asked = visit.asked();
    if (!asked.onlyReads() && isFromElsewhere(asked)) {
      throw Problem.forbidden("The request comes from another site.");
    }
    if (role == Role.ANYONE) {
      return;
    }
    if (!asked.onlyReads() && !hasToken(visit)) {
      throw Problem.forbidden(
          "This page is out of date, as another tab has signed in or switched workspaces. Reload it.");
    }
    // The identity is asked for first, so that a stranger is sent to sign in.
    if (!visit.identity().admin() && role == Role.ADMIN) {
      throw Problem.forbidden("Only an admin of this workspace may do that.");
    }
    if (!visit.isOperator() && role == Role.OPERATOR) {
      throw Problem.forbidden(
          "Only the operator may do that, who signs in with 'patchbay console'.");
    }
  }

  /** Another port of this host is the same site to a cookie, so only the same origin will do. */
  private static boolean isFromElsewhere(Asked asked) {
    String site = asked.headers().get("Sec-Fetch-Site");
    if (site != null) {
      return !site.equals("same-origin");
    }
    String origin = asked.headers().get(HttpHeaders.ORIGIN);
    return origin != null
        && !origin.equalsIgnoreCase(asked.baseUrl())
        && !origin
            .replaceFirst("^https?://", "")
            .equalsIgnoreCase(asked.headers().get(HttpHeaders.HOST));
  }

  private static boolean hasToken(Visit visit) {
    return MessageDigest.isEqual(
        visit.csrfToken().getBytes(StandardCharsets.UTF_8),
        Objects.toString(visit.asked().headers().get("X-CSRF-Token"), "")
            .getBytes(StandardCharsets.UTF_8));
  }
}
