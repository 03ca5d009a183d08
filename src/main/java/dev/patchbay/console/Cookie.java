package dev.patchbay.console;

import java.time.Duration;
import java.util.Optional;

/** A cookie that no script can read, and that no other host can set where there is TLS. */
public record Cookie(String name) {
  public Optional<String> in(Visit visit) {
    return in(visit.asked());
  }

  Optional<String> in(Asked asked) {
    return Optional.ofNullable(asked.cookies().get(fullName(asked)));
  }

  /** It is Lax, since a provider's redirect and a link in a client must bring it along. */
  public Reply set(Reply reply, String value, Duration lifetime) {
    return visit ->
        reply
            .respond(visit)
            .header(
                "Set-Cookie",
                "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s"
                    .formatted(
                        fullName(visit.asked()),
                        value,
                        lifetime.toSeconds(),
                        visit.asked().isSecure() ? "; Secure" : ""));
  }

  private String fullName(Asked asked) {
    return asked.isSecure() ? "__Host-" + name : name;
  }
}
