package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The way out to remote servers: proxies and private certificate authorities. */
@Tag("node")
class OutboundTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final List<String> TYPES = List.of("http", "sse", "ws");

  /** Each mock is there twice: "plain-http" and "tls-http", and so on. */
  private static final Map<String, String> urls = new HashMap<>();

  private static PrivateAuthority authority;

  @BeforeAll
  static void start() throws IOException, GeneralSecurityException {
    authority = new PrivateAuthority(sandbox);
    for (String type : TYPES) {
      Mock server = sandbox.mock(type).option("transport", type).tools("whoami").start();
      urls.put("plain-" + type, server.url());
      urls.put("tls-" + type, authority.secure(server));
    }
  }

  @Test
  void caFileMakesItsAuthorityTrusted() {
    assertReached("tls", sandbox.patchbay(servers("tls").set("caFile", authority.pemFile())));
  }

  @Test
  void sslCertFileMakesItsAuthorityTrusted() {
    assertReached("tls", trusting(servers("tls")));
  }

  @Test
  void anUnknownAuthorityIsRefusedWithTheSettingThatWouldHelp() {
    assertThat(failures(sandbox.patchbay(servers("tls")))).allMatch(it -> it.contains("caFile"));
  }

  @Test
  void aCertificateForAnotherHostIsRefused() {
    Config config = new Config().set("caFile", authority.pemFile());
    for (String type : TYPES) {
      config.server(type, object("url", urls.get("tls-" + type).replace("127.0.0.1", "localhost")));
    }

    assertThat(failures(sandbox.patchbay(config))).allMatch(it -> it.contains("TLS"));
  }

  @Test
  void httpProxyCarriesPlainTrafficWithItsCredentials() throws IOException {
    RecordingProxy proxy = new RecordingProxy(sandbox);
    String credentials = Base64.getEncoder().encodeToString("user:p@ss".getBytes(UTF_8));

    assertReached(
        "plain",
        sandbox
            .patchbay(servers("plain"))
            .env("HTTP_PROXY", "http://user:p%40ss@" + proxy.address()));

    for (String type : TYPES) {
      assertThat(proxy.requestsFor(urls.get("plain-" + type)))
          .as(type)
          .isNotEmpty()
          .allMatch(head -> head.contains("Basic " + credentials));
    }
  }

  @Test
  void httpsProxyTunnelsTlsTraffic() throws IOException {
    RecordingProxy proxy = new RecordingProxy(sandbox);

    assertReached("tls", trusting(servers("tls")).env("HTTPS_PROXY", "http://" + proxy.address()));

    for (String type : TYPES) {
      assertThat(proxy.requestsFor(urls.get("tls-" + type)))
          .as(type)
          .isNotEmpty()
          .allMatch(head -> head.startsWith("CONNECT "));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "HTTP_PROXY  | other.example, 127.0.0.1 | false",
        "http_proxy  | 127.0.0.0/8              | false",
        "HTTP_PROXY  | *                        | false",
        "HTTPS_PROXY | other.example            | false",
        "http_proxy  | 27.0.0.1,127.0.0.1:1     | true"
      })
  void theProxyIsUsedOnlyForItsSchemeAndForHostsNotInNoProxy(
      String variable, String exceptions, boolean used) throws IOException {
    RecordingProxy proxy = new RecordingProxy(sandbox);

    assertReached(
        "plain",
        sandbox
            .patchbay(servers("plain"))
            .env(variable, proxy.address())
            .env("NO_PROXY", exceptions));

    assertThat(TYPES)
        .allMatch(type -> proxy.requestsFor(urls.get("plain-" + type)).isEmpty() != used);
  }

  @Test
  void aProxyThatIsDownIsBlamedWithoutItsPassword() {
    Mock gone = sandbox.mock("gone").kind(ServerKind.LEGACY_HTTP).start();
    gone.stop();
    String proxy = "http://user:CANARY123@" + URI.create(gone.url()).getAuthority();

    assertThat(failures(sandbox.patchbay(servers("plain")).env("HTTP_PROXY", proxy)))
        .allSatisfy(
            failure ->
                assertThat(failure).containsIgnoringCase("proxy").doesNotContain("CANARY123"));
  }

  private static Config servers(String security) {
    Config config = new Config();
    TYPES.forEach(
        type ->
            config.server(security + "-" + type, object("url", urls.get(security + "-" + type))));
    return config;
  }

  private static Launch trusting(Config config) {
    return sandbox.patchbay(config).env("SSL_CERT_FILE", authority.pemFile());
  }

  private static void assertReached(String security, Launch launch) {
    Client client = launch.stdio().connect(LEGACY);
    for (String type : TYPES) {
      String tool = security + "-" + type + "__whoami";
      Wait.until(tool + " in the list", () -> client.toolNames().contains(tool));
      assertThat(client.callTool(tool).toolText()).isEqualTo(type);
    }
  }

  /** What the doctor says of each server, all of which must fail. */
  private static List<String> failures(Launch launch) {
    JsonNode findings = Json.parse(launch.run("doctor", "--json").stdout());
    assertThat(Json.each(findings, "status")).hasSameSizeAs(TYPES).containsOnly("failed");
    return Json.each(findings, "summary");
  }
}
