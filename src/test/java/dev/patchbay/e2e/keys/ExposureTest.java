package dev.patchbay.e2e.keys;

import static dev.patchbay.e2e.keys.Keys.bearing;
import static dev.patchbay.e2e.keys.Keys.ping;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Message;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A gateway that others may reach needs keys. The tests connect to 127.0.0.1 alone. */
@Tag("node")
class ExposureTest {
  private static final char[] PASSWORD = "password".toCharArray();

  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock server;
  private static Launch operator;
  private static String key;

  @BeforeAll
  static void start() {
    server = sandbox.mock("s").kind(ServerKind.LEGACY_HTTP).resources("s://page").start();
    operator = sandbox.patchbay();
    key = Keys.create(operator);
  }

  @Test
  void beyondLoopbackNobodyIsServedUntilThereIsAKey() {
    Launch launch = sandbox.patchbay(Config.of(server));
    Patchbay gateway = launch.listening(launch.spawn("serve", "--port", "0", "--host", "0.0.0.0"));

    assertThat(gateway.process().stderr()).contains("patchbay key create");
    assertThat(ping(gateway.http()).status()).isEqualTo(401);
    assertThat(gateway.health().path("status").asText()).isEqualTo("ok");

    String first = Keys.create(launch);
    assertThat(ping(bearing(first, gateway.http()).header("Host", "box:80")).status())
        .isEqualTo(200);
    assertThat(ping(bearing(first, gateway.http()).header("Origin", "http://box.test")).status())
        .isEqualTo(403);
  }

  @Test
  void aPublicUrlSetsTheHostAndOriginAndTakesAProxysRequestsWithAKey() {
    Patchbay gateway = withKeys(Config.of().set("publicUrl", "https://mcp.test")).serve();
    Function<String, Http> via =
        host -> gateway.http().header("Host", host).header("X-Forwarded-For", "127.0.0.1");

    assertThat(
            ping(bearing(key, via.apply("mcp.test")).header("Origin", "https://mcp.test")).status())
        .isEqualTo(200);
    assertThat(ping(via.apply("mcp.test")).status()).isEqualTo(401);
    assertThat(ping(bearing(key, via.apply("other.test"))).status()).isEqualTo(403);
  }

  @Test
  void publicListingOpensTheListsAlone() {
    Patchbay gateway = withKeys(Config.of(server)).options("--public-listing").serve();

    for (Era era : Era.values()) {
      Client stranger = gateway.connect(era);
      assertThat(stranger.toolNames()).contains("s__whoami");
      assertThat(stranger.sessionId()).isNull();
      assertThat(stranger.start(toolCall("s__crash")).exchange().status()).isEqualTo(401);
      assertThat(stranger.readResource("s://page").errorCode()).isEqualTo(-32001);
    }
    assertThat(gateway.http().post("[" + toolCall("s__crash").id(1) + "]").body())
        .contains("-32001");
    assertThat(gateway.http("/sse").send("GET").status()).isEqualTo(401);
    assertThat(ping(bearing("pb_wrong", gateway.http())).status()).isEqualTo(401);
    assertThat(gateway.connect(LEGACY, key).callTool("s__whoami").toolText()).isEqualTo("s");
  }

  @Test
  void aBridgeThatNeedsKeysTakesOnlyUnrestrictedOnesAndPassesNoneOn() {
    String restricted = Keys.create(operator, "--tools", "whoami");
    Patchbay bridge = withKeys(Config.of()).options("--require-api-auth").bridgeTo(server).serve();

    assertThat(bridge.connect(LEGACY, key).callTool("whoami").toolText()).isEqualTo("s");
    assertThat(server.journal().last("tools/call").header("authorization")).isNull();
    assertThat(ping(bridge.http()).status()).isEqualTo(401);
    assertThat(ping(bearing(restricted, bridge.http())).status()).isEqualTo(403);
  }

  @Test
  void tlsIsServedFromPemFiles() throws Exception {
    Path folder = sandbox.newFolder();
    KeyStore store = selfSigned(folder.resolve("keys.p12"));
    String certificate = pem(folder, "CERTIFICATE", store.getCertificate("tls").getEncoded());
    String secret = pem(folder, "PRIVATE KEY", store.getKey("tls", PASSWORD).getEncoded());
    Patchbay gateway = withTls(certificate, secret).serve();
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);

    HttpResponse<String> reply =
        HttpClient.newBuilder()
            .sslContext(tls)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build()
            .send(
                HttpRequest.newBuilder(gateway.url())
                    .headers("Authorization", "Bearer " + key, "Content-Type", "application/json")
                    .POST(
                        HttpRequest.BodyPublishers.ofString(toolCall("s__whoami").id(1).toString()))
                    .build(),
                HttpResponse.BodyHandlers.ofString());

    assertThat(reply.sslSession()).isPresent();
    assertThat(Message.parse(reply.body()).toolText()).isEqualTo("s");
    Child.Exit swapped = withTls(secret, certificate).run("serve", "--port", "0");
    assertThat(swapped.code()).isEqualTo(2);
    assertThat(swapped.stderr()).contains("tls");
  }

  private static Launch withKeys(Config config) {
    return sandbox.patchbay(config).env("PATCHBAY_HOME", operator.home().toString());
  }

  private static Launch withTls(String certFile, String keyFile) {
    return withKeys(Config.of(server).set("tls", object("certFile", certFile, "keyFile", keyFile)));
  }

  private static KeyStore selfSigned(Path file) throws IOException, GeneralSecurityException {
    ProcessBuilder keytool =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    String options = "-genkeypair -keyalg EC -alias tls -dname CN=tls -ext san=ip:127.0.0.1";
    keytool.command().addAll(List.of(options.split(" ")));
    keytool
        .command()
        .addAll(List.of("-storepass", new String(PASSWORD), "-keystore", file.toString()));
    assertThat(sandbox.start(keytool).finish().code()).isZero();
    return KeyStore.getInstance(file.toFile(), PASSWORD);
  }

  private static String pem(Path folder, String label, byte[] der) {
    String text =
        "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
            .formatted(label, Base64.getMimeEncoder().encodeToString(der));
    return Sandbox.write(folder.resolve(label + ".pem"), text).toString();
  }
}
