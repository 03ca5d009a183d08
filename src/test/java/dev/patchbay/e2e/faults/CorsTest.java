package dev.patchbay.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Transport;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a web page from another origin may do. */
@Tag("node")
class CorsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String APP = "https://app.example";
  private static final String ALLOW_ORIGIN = "Access-Control-Allow-Origin";

  private static LiveConfig live;

  @BeforeAll
  static void start() {
    live = LiveConfig.start(sandbox.patchbay(allowing(APP)), Transport.HTTP);
  }

  @Test
  void aPreflightAllowsTheProtocolsMethodsAndHeaders() {
    Exchange reply = preflight(APP);

    assertThat(reply.status()).isBetween(200, 204);
    assertThat(reply.header(ALLOW_ORIGIN)).isEqualTo(APP);
    assertThat(reply.header("Access-Control-Allow-Methods")).contains("GET", "POST", "DELETE");
    assertThat(reply.header("Access-Control-Allow-Headers"))
        .contains("mcp-session-id", "mcp-param-region");
  }

  @Test
  void thePageCanReadItsSessionIdItsStreamAndItsErrors() {
    Exchange greeting = from(APP).post(Request.of("initialize").id(1));
    Exchange stream =
        from(APP).header("Mcp-Session-Id", greeting.header("Mcp-Session-Id")).send("GET");
    Exchange error = from(APP).header("Mcp-Session-Id", "unknown").send("GET");

    assertThat(List.of(greeting, stream, error))
        .allSatisfy(
            reply -> {
              assertThat(reply.header(ALLOW_ORIGIN)).isEqualTo(APP);
              assertThat(reply.header("Vary")).contains("Origin");
              assertThat(reply.header("Access-Control-Expose-Headers"))
                  .contains("Mcp-Session-Id", "Retry-After");
            });
  }

  @Test
  void anotherOriginIsAllowedOnlyWhileTheConfigSaysSo() {
    String other = "https://other.example";
    assertThat(preflight(other).header(ALLOW_ORIGIN)).isNull();

    live.save(allowing(APP, other));
    assertThat(preflight(other).header(ALLOW_ORIGIN)).isEqualTo(other);

    live.save(allowing(APP));
    assertThat(preflight(other).status()).isEqualTo(403);
  }

  private static Config allowing(String... origins) {
    return new Config().set("allowedOrigins", origins);
  }

  private static Exchange preflight(String origin) {
    return from(origin)
        .header("Access-Control-Request-Method", "POST")
        .header("Access-Control-Request-Headers", "content-type,mcp-session-id,mcp-param-region")
        .send("OPTIONS");
  }

  private static Http from(String origin) {
    return live.gateway().http().header("Origin", origin);
  }
}
