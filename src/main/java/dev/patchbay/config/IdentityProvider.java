package dev.patchbay.config;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The provider whose access tokens let clients in, and what each of its users may reach.
 *
 * @param audiences what a token must be meant for; none to require Patchbay's own URL
 * @param jwksUrl null to find it in the issuer's metadata
 * @param scopes for clients to ask for
 * @param clientId the console's own at the provider; null if nobody signs in to it that way
 * @param clientSecret empty if its variable is not set, which must not stop every command
 */
public record IdentityProvider(
    String issuer,
    List<String> audiences,
    @Nullable URI jwksUrl,
    List<String> scopes,
    String userClaim,
    String groupsClaim,
    List<Rule> rules,
    @Nullable String clientId,
    @Nullable String clientSecret) {
  /**
   * What those users get who meet all of its conditions. Each condition is a pattern with {@code
   * *}.
   *
   * @param claims by the claim's name; a claim that is a list needs one value that matches
   */
  public record Rule(
      @Nullable String user,
      @Nullable String group,
      Map<String, String> claims,
      List<String> workspaces,
      List<String> tools,
      boolean admin) {}

  static @Nullable IdentityProvider read(
      Section root, Path folder, Map<String, String> environment) {
    if (root.value("identityProvider").isAbsent()) {
      return null;
    }
    Section provider = root.section("identityProvider", "\"identityProvider\"");
    if (Hosting.url(provider, "issuer") == null) {
      throw provider.missing(
          "it has no \"issuer\". Give your provider's issuer URL, exactly as its tokens have it.");
    }
    String secret = provider.text("clientSecret");
    IdentityProvider read =
        new IdentityProvider(
            Objects.toString(provider.text("issuer")),
            provider.value("audience").isList()
                ? provider.texts("audience")
                : Stream.ofNullable(provider.text("audience")).toList(),
            Hosting.url(provider, "jwksUrl"),
            provider.texts("scopes"),
            Objects.requireNonNullElse(provider.text("userClaim"), "sub"),
            Objects.requireNonNullElse(provider.text("groupsClaim"), "groups"),
            provider.value("rules").elements().stream()
                .map(rule -> rule(new Section(rule, "a rule")))
                .toList(),
            provider.text("clientId"),
            secret == null
                ? null
                : provider.checked(
                    "clientSecret",
                    () -> new Variables(environment, folder).expand("clientSecret", secret)));
    provider.refuseUnreadKeys();
    if (read.rules.isEmpty()) {
      throw provider.error(
          "rules",
          "with no \"rules\", nobody is let in. Write [{\"group\": \"engineering\"}], or [{\"user\": \"*\"}] for everyone.");
    }
    return read;
  }

  private static Rule rule(Section rule) {
    Rule read =
        new Rule(
            rule.text("user"),
            rule.text("group"),
            rule.textMap("claims"),
            rule.get("workspaces") == null
                ? List.of(Config.DEFAULT_WORKSPACE)
                : rule.texts("workspaces"),
            rule.get("tools") == null ? Appearance.EVERY_TOOL : rule.texts("tools"),
            rule.flag("admin", false));
    rule.refuseUnreadKeys();
    if (read.user == null && read.group == null && read.claims.isEmpty()) {
      throw rule.missing(
          "it does not say whom it is for. Give it \"user\", \"group\" or \"claims\".");
    }
    return read;
  }
}
