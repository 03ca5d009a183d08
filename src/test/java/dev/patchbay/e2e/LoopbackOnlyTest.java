package dev.patchbay.e2e;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Config;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Without keys, Patchbay serves this machine's own programs and nobody else. */
class LoopbackOnlyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Patchbay gateway;

  @BeforeAll
  static void start() {
    gateway =
        sandbox
            .patchbay(new Config().set("allowedOrigins", List.of("https://app.example")))
            .serve();
  }

  @Test
  void itListensOnLoopback() {
    assertThat(gateway.url().toString()).matches("http://127\\.0\\.0\\.1:\\d+/mcp");
  }

  @Test
  void beyondLoopbackNobodyIsServedWithoutAKey() {
    Patchbay open = sandbox.patchbay().options("--host", "0.0.0.0").serve();
    URI url = URI.create("http://127.0.0.1:" + open.url().getPort() + "/mcp");

    assertThat(
            new Http(sandbox, url)
                .post(Json.json("{'jsonrpc':'2.0','id':1,'method':'ping'}"))
                .status())
        .isEqualTo(401);
    assertThat(open.process().stderr()).contains("patchbay key create");
  }

  @ParameterizedTest
  @CsvSource({
    "Host, localhost:PORT",
    "Host, [::1]:PORT",
    "Origin, http://localhost:PORT",
    "Origin, http://127.0.0.1:PORT",
    "Origin, https://app.example"
  })
  void loopbackNamesAndAllowedOriginsAreServed(String header, String value) {
    assertThat(statusWith(header, value)).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource({
    "Host, other.example:PORT",
    "Host, localhost.other.example:PORT",
    "Host, 127.0.0.1.other.example:PORT",
    "Origin, https://other.example",
    "Origin, http://localhost.other.example",
    "Origin, https://app.example.other.example",
    "Origin, http://app.example",
    "Origin, null"
  })
  void otherHostsAndOriginsAreForbidden(String header, String value) {
    assertThat(statusWith(header, value)).isEqualTo(403);
  }

  @ParameterizedTest
  @CsvSource({
    "X-Forwarded-For, 192.0.2.1",
    "Forwarded, for=192.0.2.1",
    "X-Forwarded-Host, other.example",
    "X-Real-IP, 192.0.2.1"
  })
  void requestsThatAProxyForwardedAreRefused(String header, String value) {
    assertThat(statusWith(header, value)).isIn(401, 403);
  }

  @Test
  void onlyTheActiveWorkspaceIsServed() {
    Config config = new Config().set("workspaces", object("active", object(), "other", object()));
    Patchbay served = sandbox.patchbay(config).options("--workspace", "active").serve();

    assertThat(List.of("active", "other", "default", "absent"))
        .map(
            name ->
                served.http("/w/" + name + "/mcp").post(Request.of("tools/list").id(1)).status())
        .containsExactly(200, 403, 403, 403);
  }

  private static int statusWith(String header, String value) {
    String port = String.valueOf(gateway.url().getPort());
    return gateway
        .http()
        .header(header, value.replace("PORT", port))
        .post(Request.of("tools/list").id(1))
        .status();
  }
}
