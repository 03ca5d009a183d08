package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A server's credentials go to that server, and nowhere else. */
@Tag("node")
class CredentialsTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String SECRET = "CANARY123";

  @Test
  void theyFollowNeitherARedirectNorAnEndpointEventToAnotherOrigin() {
    Mock elsewhere = sandbox.mock("elsewhere").kind(ServerKind.LEGACY_HTTP).start();
    String url = elsewhere.url();
    Config config = new Config();
    Stream.of(
            sandbox.mock("redirect").kind(ServerKind.LEGACY_HTTP).option("redirectTo", url),
            sandbox.mock("endpoint").kind(ServerKind.LEGACY_SSE).option("messagesUrl", url),
            sandbox
                .mock("schemeless")
                .kind(ServerKind.LEGACY_SSE)
                .option("messagesUrl", url.replace("http:", "")))
        .map(Mock.Builder::start)
        .forEach(server -> config.server(server.name(), withSecrets(server)));

    JsonNode findings = Json.parse(sandbox.patchbay(config).run("doctor", "--json").stdout());

    assertThat(Json.each(findings, "summary")).hasSize(3).allMatch(it -> it.contains("origin"));
    assertThat(elsewhere.journal().events()).hasSameSizeAs(elsewhere.journal().events("start"));
  }

  @Test
  void aRedirectThatNeverEndsFailsItsServer() {
    Mock looping =
        sandbox.mock("looping").kind(ServerKind.LEGACY_HTTP).option("redirectTo", "/again").start();

    Child.Exit exit = sandbox.patchbay(Config.of(looping)).run("doctor");

    assertThat(exit.code()).isOne();
    assertThat(exit.stdout()).contains("looping", "307");
  }

  @Test
  void noCommandShowsThemAtDebugLevel() {
    Config config = new Config();
    for (String type : List.of("http", "sse", "ws")) {
      Mock working = sandbox.mock(type).option("transport", type).start();
      Mock refusing =
          sandbox
              .mock(type)
              .option("transport", type)
              .option("requiredHeaders", object("X-Other", "1"))
              .start();
      config.server(type, withSecrets(working)).server(type + "-refusing", withSecrets(refusing));
    }
    Mock local = sandbox.mock("local").option("noise", List.of("key " + SECRET + "env")).start();
    Mock doomed =
        sandbox.mock("doomed").option("failOnStart", "bad password " + SECRET + "db").start();
    config
        .server(local, "env", object("API_KEY", SECRET + "env"))
        .server(
            doomed, "env", object("DATABASE_URL", "postgres://me:" + SECRET + "db@localhost/app"));
    Launch launch = sandbox.patchbay(config).env("LOG_LEVEL", "debug");

    Patchbay gateway = launch.serve();
    Client client = gateway.connect(LEGACY).listen();
    client.toolNames();
    for (String server : List.of("http", "sse", "ws", "local", "doomed", "ws-refusing")) {
      client.callTool(server + "__crash", "stderr", "crashed").error();
    }
    gateway.process().close();

    assertThat(client.inbox().all()).noneMatch(message -> message.text().contains(SECRET));
    assertThat(gateway.process().stderr()).contains("bad password").doesNotContain(SECRET);
    assertThat(launch.run("doctor").toString()).contains("bad password").doesNotContain(SECRET);
  }

  private static JsonNode withSecrets(Mock server) {
    String url =
        server.url().replace("://", "://me:" + SECRET + "user@") + "?key=" + SECRET + "query";
    return object("url", url, "headers", object("X-Api-Key", SECRET + "header"));
  }
}
