package dev.patchbay.admin;

import dev.patchbay.access.Key;
import dev.patchbay.config.ServerConfig;
import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import dev.patchbay.registry.Listing;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;

/** Keys, servers and listings as JSON, for the command line and the API. No row holds a secret. */
public final class Rows {
  private Rows() {}

  public static Fields of(Key key) {
    Identity identity = key.identity();
    return Fields.of("id", identity.id())
        .with("status", key.revoked() ? "revoked" : key.isValid() ? "valid" : "expired")
        .with("workspace", Objects.toString(identity.workspace()))
        .with("user", identity.user())
        .with("tools", Json.arrayOfText(identity.tools()))
        .with("admin", identity.admin())
        .with("created", time(key.createdAt()))
        .with("expires", key.expiresAt() == Key.NEVER ? Literal.NULL : time(key.expiresAt()));
  }

  private static Json time(long millis) {
    return Json.of(Instant.ofEpochMilli(millis).truncatedTo(ChronoUnit.SECONDS).toString());
  }

  public static Fields of(ServerConfig server) {
    Fields row =
        Fields.of("name", server.name())
            .with("status", status(server))
            .with("source", lowerCase(server.source()));
    if (server.target() instanceof Target.Unusable unusable) {
      return row.with("problem", server.secrets().redact(unusable.reason()));
    }
    String transport =
        server.target() instanceof Target.Remote remote
            ? lowerCase(remote.wire())
            : server.target() instanceof Target.Command ? "stdio" : "local";
    return row.with("transport", transport).with("target", server.target().label());
  }

  private static String status(ServerConfig server) {
    if (!server.isEnabled()) {
      return "disabled";
    }
    return server.target() instanceof Target.Unusable ? "unusable" : "enabled";
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  public static Fields of(Listing listing) {
    return Fields.of("name", listing.name())
        .with("version", listing.version())
        .with("from", Json.arrayOfText(listing.kinds()))
        .with("status", listing.status())
        .with("description", listing.description());
  }
}
