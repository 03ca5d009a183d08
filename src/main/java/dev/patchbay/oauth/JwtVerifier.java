package dev.patchbay.oauth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.Resource;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.patchbay.config.IdentityProvider;
import dev.patchbay.net.Failures;
import dev.patchbay.protocol.Fields;
import dev.patchbay.protocol.Json;
import dev.patchbay.protocol.RpcException;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.text.ParseException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Checks a token's signature, issuer and times, against keys that it fetches and follows. One
 * thread uses it, and it blocks.
 */
final class JwtVerifier {
  private static final int CLOCK_SKEW_SECONDS = 5;
  private static final long KEYS_LIFETIME_MILLIS = 5 * 60_000;
  private static final long OUTAGE_MILLIS = 60 * 60_000;

  /** A token with an unknown key has the keys fetched anew, but no more often than this. */
  private static final long FETCH_GAP_MILLIS = 1000;

  private final IdentityProvider provider;
  private final ProviderHttp http;
  private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
  private boolean lastFetchWorked;

  JwtVerifier(IdentityProvider provider, ProviderHttp http) throws IOException {
    this.provider = provider;
    this.http = http;
    JWKSource<SecurityContext> keys =
        JWKSourceBuilder.create(URI.create(provider.issuer()).toURL(), this::fetchKeys)
            .cache(KEYS_LIFETIME_MILLIS, 2 * ProviderHttp.TIMEOUT.toMillis())
            .refreshAheadCache(false)
            .rateLimited(FETCH_GAP_MILLIS)
            .outageTolerant(OUTAGE_MILLIS)
            .build();
    processor.setJWSKeySelector(
        new JWSVerificationKeySelector<>(
            Stream.of(JWSAlgorithm.Family.RSA, JWSAlgorithm.Family.EC)
                .flatMap(Set::stream)
                .collect(Collectors.toSet()),
            keys));
    processor.setJWSTypeVerifier(
        new DefaultJOSEObjectTypeVerifier<>(
            new JOSEObjectType("at+jwt"),
            new JOSEObjectType("application/at+jwt"),
            JOSEObjectType.JWT,
            null));
    DefaultJWTClaimsVerifier<SecurityContext> claims =
        new DefaultJWTClaimsVerifier<>(
            new JWTClaimsSet.Builder().issuer(provider.issuer()).build(), Set.of("exp", "aud"));
    claims.setMaxClockSkew(CLOCK_SKEW_SECONDS);
    processor.setJWTClaimsSetVerifier(claims);
  }

  /** Nimbus wants a URL from the start, but where the keys are is found out with each fetch. */
  private Resource fetchKeys(URL issuer) throws IOException {
    lastFetchWorked = false;
    URI url =
        provider.jwksUrl() != null
            ? provider.jwksUrl()
            : Provider.find(http, provider.issuer())
                .map(found -> found.metadata().getJWKSetURI())
                .orElseThrow(
                    () ->
                        new OAuthException(
                            "it publishes no metadata with a jwks_uri. Check \"issuer\", or give \"jwksUrl\""));
    Fields keys =
        http.document(Provider.urlOf(url.toString()))
            .orElseThrow(() -> new OAuthException("there are no keys at its jwks_uri"));
    lastFetchWorked = true;
    return new Resource(keys.toString(), "application/json");
  }

  /** Gives the claims. */
  Fields verify(String token) {
    try {
      return Json.parse(processor.process(token, null).toString()).fields();
    } catch (RateLimitReachedException e) {
      throw lastFetchWorked
          ? RpcException.unauthorized("The token is not valid: its key is unknown.")
          : noKeys();
    } catch (KeySourceException e) {
      LoggerFactory.getLogger(JwtVerifier.class)
          .warn("The identity provider's keys cannot be fetched: {}", Failures.explain(e));
      throw noKeys();
    } catch (BadJOSEException e) {
      throw RpcException.unauthorized(
          "The token is not valid: " + OAuthException.quote(e.getMessage()) + ".");
    } catch (ParseException | JOSEException | RuntimeException e) {
      throw RpcException.unauthorized("The token is not a signed JWT.");
    }
  }

  /** Not a 401, which would make clients throw good tokens away. */
  private static RpcException noKeys() {
    return RpcException.limitReached(
        503, 5, "The identity provider's keys cannot be fetched; Patchbay's log says why.");
  }
}
