package dev.patchbay.oauth;

import dev.patchbay.config.IdentityProvider;
import dev.patchbay.config.Settings;
import dev.patchbay.config.SignIn;
import dev.patchbay.endpoint.Bearer;
import dev.patchbay.endpoint.Tokens;
import dev.patchbay.io.Background;
import dev.patchbay.io.Digests;
import dev.patchbay.io.Futures;
import dev.patchbay.io.RecentMap;
import dev.patchbay.net.Web;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Patchbay as a resource of the operator's identity provider. */
public final class ResourceServer implements Tokens {
  private static final String ID_PREFIX = "token:";
  private static final String CLIENT_METADATA_PATH = "/.well-known/oauth-client";
  static final Pattern RESOURCE_PATH = Pattern.compile("(/mcp|/sse|/w/[\\w.%~-]+/mcp)?/?");
  private static final int REMEMBERED_TOKENS = 10_000;

  /** So that a key which the provider has withdrawn soon stops working. */
  private static final long RECHECK_MILLIS = 60_000;

  /** The end of a token is its signature, so that tells tokens apart at little cost. */
  private static final int TELLING_CHARS = 24;

  private record Seen(String end, @Nullable String workspace) {}

  private record Checked(String token, Future<Identity> identity, long until) {}

  private final Context loop;
  private final Web web;
  private final Supplier<Settings> settings;
  private final Background thread = new Background("tokens");
  private @Nullable Generation generation;

  /** All that holds for as long as the provider's settings stay the same. */
  private final class Generation {
    final IdentityProvider provider;
    final String idPrefix;
    final Map<Seen, Checked> checked = new RecentMap<>(REMEMBERED_TOKENS);
    private @Nullable JwtVerifier verifier;

    Generation(IdentityProvider provider) {
      this.provider = provider;
      this.idPrefix = ID_PREFIX + fingerprintOf(provider) + ":";
    }

    Identity check(String token, @Nullable String workspace, String baseUrl) throws IOException {
      if (verifier == null) {
        verifier =
            new JwtVerifier(
                provider, ProviderHttp.forUsers(web, settings.get().egress(), provider));
      }
      Rules rules = new Rules(provider, verifier.verify(token));
      rules.requireAudience(baseUrl);
      return rules.identityIn(workspace, idPrefix);
    }
  }

  /** The same on every node, whatever order its maps have there, and with no secret in it. */
  private static String fingerprintOf(IdentityProvider provider) {
    List<?> rules =
        provider.rules().stream()
            .map(
                rule ->
                    Arrays.asList(
                        rule.user(),
                        rule.group(),
                        new TreeMap<>(rule.claims()),
                        rule.workspaces(),
                        rule.tools(),
                        rule.admin()))
            .toList();
    return Digests.sha256(
            Arrays.asList(
                    provider.issuer(),
                    provider.audiences(),
                    provider.jwksUrl(),
                    provider.userClaim(),
                    provider.groupsClaim(),
                    rules)
                .toString())
        .substring(0, 16);
  }

  public ResourceServer(Context loop, Web web, Supplier<Settings> settings) {
    this.loop = loop;
    this.web = web;
    this.settings = settings;
  }

  private @Nullable Generation current() {
    IdentityProvider provider = settings.get().hosting().identityProvider();
    if (generation == null || !generation.provider.equals(provider)) {
      generation = provider == null ? null : new Generation(provider);
    }
    return generation;
  }

  @Override
  public boolean isInUse() {
    return settings.get().hosting().identityProvider() != null;
  }

  /** A signature is checked off the event loop, and once a minute at most for each token. */
  @Override
  public Future<Identity> identify(Bearer bearer) {
    Generation now = Objects.requireNonNull(current());
    String token = bearer.token();
    Seen seen =
        new Seen(token.substring(Math.max(0, token.length() - TELLING_CHARS)), bearer.workspace());
    Checked known = now.checked.get(seen);
    if (known != null && known.token.equals(token) && System.currentTimeMillis() < known.until) {
      return known.identity;
    }
    String baseUrl = bearer.baseUrl().get();
    return Futures.offLoop(loop, thread::run, () -> now.check(token, bearer.workspace(), baseUrl))
        .onSuccess(
            identity ->
                now.checked.put(
                    seen,
                    new Checked(
                        token,
                        Future.succeededFuture(identity),
                        Math.min(
                            identity.expiresAt(), System.currentTimeMillis() + RECHECK_MILLIS))));
  }

  @Override
  public boolean gave(Identity identity) {
    return identity.id().startsWith(ID_PREFIX);
  }

  @Override
  public boolean stillAdmits(Identity identity) {
    Generation now = current();
    return now != null && identity.id().startsWith(now.idPrefix);
  }

  @Override
  public Optional<Json> document(String path, String baseUrl) {
    if (path.equals(CLIENT_METADATA_PATH) && settings.get().hosting().publicUrl() != null) {
      return Optional.of(
          Json.parse(
                  Registration.describe(SignIn.DEFAULT.redirectUri(), Client.PUBLIC)
                      .toJSONObject()
                      .toString())
              .fields()
              .with("client_id", baseUrl + path)
              .with(
                  "redirect_uris",
                  Json.arrayOfText(
                      List.of(
                          SignIn.DEFAULT.redirectUri().toString(),
                          baseUrl + ConsoleSignIn.CALLBACK_PATH))));
    }
    Generation now = current();
    String resource =
        path.startsWith(METADATA_PATH) ? path.substring(METADATA_PATH.length()) : null;
    if (now == null || resource == null || !RESOURCE_PATH.matcher(resource).matches()) {
      return Optional.empty();
    }
    Fields metadata =
        Fields.of("resource", baseUrl + resource)
            .with("resource_name", "Patchbay")
            .with("authorization_servers", Json.arrayOfText(List.of(now.provider.issuer())))
            .with("bearer_methods_supported", Json.arrayOfText(List.of("header")));
    return Optional.of(
        now.provider.scopes().isEmpty()
            ? metadata
            : metadata.with("scopes_supported", Json.arrayOfText(now.provider.scopes())));
  }

  @Override
  public String challenge(String baseUrl, String path, boolean hadToken) {
    Generation now = current();
    StringJoiner parameters = new StringJoiner(", ", "Bearer ", "").setEmptyValue("Bearer");
    if (hadToken) {
      parameters.add("error=\"invalid_token\"");
    }
    if (now != null) {
      parameters.add(
          "resource_metadata="
              + Json.of(
                  baseUrl + METADATA_PATH + (RESOURCE_PATH.matcher(path).matches() ? path : "")));
      if (!now.provider.scopes().isEmpty()) {
        parameters.add("scope=" + Json.of(String.join(" ", now.provider.scopes())));
      }
    }
    return parameters.toString();
  }
}
