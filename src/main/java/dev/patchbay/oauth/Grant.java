package dev.patchbay.oauth;

import dev.patchbay.config.Target;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored of a sign-in.
 *
 * @param id new with each sign-in, and the same across refreshes; empty before the first
 * @param client null for a token that a person pasted
 * @param scopes those that were asked for
 * @param wantedScopes those that the server has asked for since
 */
record Grant(
    String id,
    @Nullable Client client,
    Token token,
    List<String> scopes,
    List<String> wantedScopes) {
  static final Grant NONE = new Grant("", null, Token.NONE, List.of(), List.of());

  static Grant of(@Nullable Client client, Token token, List<String> scopes) {
    return new Grant(UUID.randomUUID().toString(), client, token, scopes, List.of());
  }

  /** A token for the Authorization header may come with its scheme or without. */
  static Grant ofPasted(String header, String secret) {
    String value =
        header.equalsIgnoreCase("Authorization") && !secret.strip().contains(" ")
            ? "Bearer " + secret.strip()
            : secret;
    return of(
        null,
        Token.lasting(Map.of(header, Target.Remote.checkHeader(header, value)), ""),
        List.of());
  }

  Grant with(Token other) {
    return new Grant(id, client, other, scopes, wantedScopes);
  }

  Grant wanting(List<String> more) {
    return new Grant(id, client, token, scopes, Scopes.union(wantedScopes, more));
  }

  static Grant read(Fields json) {
    return new Grant(
        Objects.toString(json.text("id")),
        json.has("client") ? Client.read(json.fields("client")) : null,
        Token.read(json.fields("token")),
        Scopes.parse(json.text("scopes")),
        Scopes.parse(json.text("wantedScopes")));
  }

  Fields toJson() {
    Fields json =
        Fields.of("id", id)
            .with("token", token.toJson())
            .with("scopes", String.join(" ", scopes))
            .with("wantedScopes", String.join(" ", wantedScopes));
    return client == null ? json : json.with("client", client.toJson());
  }
}
