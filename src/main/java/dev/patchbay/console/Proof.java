package dev.patchbay.console;

import dev.patchbay.config.Config;
import dev.patchbay.config.IdentityProvider;
import dev.patchbay.endpoint.Access;
import dev.patchbay.oauth.Rules;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** How a session's user signed in. What that allows is worked out anew for each request. */
public record Proof(Fields json) {
  public static final Proof OF_OPERATOR = new Proof(Fields.of("by", "link"));

  /** A provider tells nobody that a user has left, so it is asked again soon. */
  private static final Duration PROVIDER_LIFETIME = Duration.ofHours(8);

  public static Proof ofKey(Identity holder) {
    return new Proof(
        Fields.of("by", "key")
            .with("id", holder.id())
            .with("user", holder.user())
            .with("workspace", Objects.toString(holder.workspace(), ""))
            .with("tools", Json.arrayOfText(holder.tools()))
            .with("admin", holder.admin()));
  }

  public static Proof ofClaims(Fields claims) {
    long end = Instant.now().plus(PROVIDER_LIFETIME).getEpochSecond();
    return new Proof(Fields.of("by", "provider").with("claims", claims.with("exp", end)));
  }

  Duration lifetime() {
    return json.has("claims") ? PROVIDER_LIFETIME : Duration.ofDays(7);
  }

  /** The user in each workspace that is open to them now; none if they are no longer let in. */
  List<Identity> identities(Config config, Access keys) {
    if (json.has("claims")) {
      IdentityProvider provider = config.settings().hosting().identityProvider();
      return provider == null ? List.of() : Rules.identitiesOf(provider, json.fields("claims"));
    }
    if (json.has("id")) {
      return Stream.of(keyHolder(config)).filter(keys::stillAdmits).toList();
    }
    Identity operator = Identity.OPERATOR;
    return config.workspaces().keySet().stream()
        .map(name -> new Identity(operator.id(), operator.user(), name, operator.tools(), true))
        .toList();
  }

  private Identity keyHolder(Config config) {
    String workspace = Objects.toString(json.text("workspace"));
    return new Identity(
        Objects.toString(json.text("id")),
        Objects.toString(json.text("user")),
        workspace.isEmpty() ? config.activeWorkspace() : workspace,
        json.elements("tools").stream().map(Json::plain).toList(),
        json.isTrue("admin"));
  }
}
