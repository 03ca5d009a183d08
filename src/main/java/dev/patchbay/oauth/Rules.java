package dev.patchbay.oauth;

import dev.patchbay.config.Glob;
import dev.patchbay.config.IdentityProvider;
import dev.patchbay.config.IdentityProvider.Rule;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Identity;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.Literal;
import dev.patchbay.protocol.RpcException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes an identity of a token's claims. */
public record Rules(IdentityProvider provider, Fields claims) {
  /** The users that Patchbay names itself, whose credentials no provider may hand out. */
  private static final String RESERVED = "operator|local|public|pluggedin|key-\\p{XDigit}+";

  /** Without a workspace that is asked for, it is the first of the first rule that applies. */
  Identity identityIn(@Nullable String wantedWorkspace, String idPrefix) {
    String user = user();
    List<Rule> rules = provider.rules().stream().filter(rule -> appliesTo(user, rule)).toList();
    String workspace =
        rules.stream()
            .flatMap(rule -> rule.workspaces().stream())
            .filter(name -> wantedWorkspace == null || name.equals(wantedWorkspace))
            .findFirst()
            .orElseThrow(
                () ->
                    RpcException.forbidden(
                        "No rule of \"identityProvider\" lets the user '"
                            + OAuthException.quote(user)
                            + "' in"
                            + (rules.isEmpty() ? "." : "to this workspace.")));
    List<Rule> here = rules.stream().filter(rule -> rule.workspaces().contains(workspace)).toList();
    List<String> tools = here.stream().flatMap(rule -> rule.tools().stream()).distinct().toList();
    return new Identity(
        idPrefix + Json.arrayOfText(List.of(workspace, user)),
        user,
        workspace,
        tools.contains("*") ? Identity.EVERY_TOOL : tools,
        here.stream().anyMatch(Rule::admin),
        claims.integer("exp", 0) * 1000);
  }

  /** The user of these verified claims, in each workspace that the rules open to them. */
  public static List<Identity> identitiesOf(IdentityProvider provider, Fields claims) {
    Rules rules = new Rules(provider, claims);
    try {
      String user = rules.user();
      return provider.rules().stream()
          .filter(
              rule ->
                  rules.valuesOf("iss").contains(provider.issuer()) && rules.appliesTo(user, rule))
          .flatMap(rule -> rule.workspaces().stream())
          .distinct()
          .map(workspace -> rules.identityIn(workspace, "console:"))
          .toList();
    } catch (RpcException noUser) {
      return List.of();
    }
  }

  private static boolean isReserved(String user) {
    return user.matches(RESERVED);
  }

  void requireAudience(String baseUrl) {
    if (valuesOf("aud").stream().noneMatch(audience -> isOurs(audience, baseUrl))) {
      throw RpcException.unauthorized(
          "The token is not valid: it is not meant for "
              + (provider.audiences().isEmpty() ? baseUrl + "/mcp" : provider.audiences().get(0))
              + ".");
    }
  }

  private boolean isOurs(String audience, String baseUrl) {
    return provider.audiences().isEmpty()
        ? audience.regionMatches(true, 0, baseUrl, 0, baseUrl.length())
            && ResourceServer.RESOURCE_PATH.matcher(audience.substring(baseUrl.length())).matches()
        : provider.audiences().contains(audience);
  }

  private String user() {
    List<String> names = valuesOf(provider.userClaim());
    if (names.size() != 1 || names.get(0).isEmpty() || isReserved(names.get(0))) {
      throw RpcException.forbidden(
          "The token's \"" + provider.userClaim() + "\" names no user that Patchbay can take.");
    }
    if (provider.userClaim().equals("email") && valuesOf("email_verified").contains("false")) {
      throw RpcException.forbidden("The provider has not verified the token's email address.");
    }
    return names.get(0);
  }

  private boolean appliesTo(String user, Rule rule) {
    return (rule.user() == null || Glob.of(rule.user()).matches(user))
        && (rule.group() == null || matches(provider.groupsClaim(), rule.group()))
        && rule.claims().entrySet().stream()
            .allMatch(claim -> matches(claim.getKey(), claim.getValue()));
  }

  private boolean matches(String claim, String pattern) {
    return valuesOf(claim).stream().anyMatch(Glob.of(pattern)::matches);
  }

  /**
   * A name with dots is a path, unless a claim has that very name. Scopes are one text with spaces.
   */
  List<String> valuesOf(String name) {
    Json value = claims.get(name);
    if (value == null) {
      value = claims;
      for (String key : name.split("\\.", -1)) {
        value = Objects.requireNonNullElse(value.fields().get(key), Literal.NULL);
      }
    }
    if (value.isText() && (name.equals("scope") || name.equals("scp"))) {
      return Scopes.parse(value.text());
    }
    return (value.isArray() ? value.elements() : List.of(value))
        .stream()
            .filter(each -> !each.equals(Literal.NULL) && !each.isObject())
            .map(each -> Objects.requireNonNullElseGet(each.text(), each::toString))
            .toList();
  }
}
