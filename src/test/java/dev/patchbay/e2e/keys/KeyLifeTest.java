package dev.patchbay.e2e.keys;

import static dev.patchbay.e2e.keys.Keys.bearing;
import static dev.patchbay.e2e.keys.Keys.ping;
import static dev.patchbay.testing.Era.LEGACY;
import static dev.patchbay.testing.Era.MODERN;
import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Request.toolCall;
import static dev.patchbay.testing.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A running gateway follows the making, revocation and expiry of keys. */
@Tag("node")
class KeyLifeTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void theFirstKeyClosesTheDoorAndRevokingItDoesNotOpenItAgain() {
    Launch launch = sandbox.patchbay();
    Patchbay gateway = launch.serve();
    Exchange keyless = gateway.connect(LEGACY).http("GET");
    assertThat(keyless.status()).isEqualTo(200);

    Child.Exit made = launch.run("key", "create", "--user", "ci", "--admin");
    String key = made.stdout().strip();

    assertThat(made.stdout()).matches("pb_\\w+\n");
    assertThat(made.stderr()).contains("first key").doesNotContain(key);
    assertThat(ping(bearing(key, gateway.http())).status()).isEqualTo(200);
    assertThat(keyless.body()).doesNotContain("result");
    Exchange stranger = ping(gateway.http());
    assertThat(stranger.status()).isEqualTo(401);
    assertThat(stranger.header("WWW-Authenticate")).startsWith("Bearer");
    assertThat(launch.storedText()).doesNotContain(key);

    JsonNode listed = Json.parse(launch.succeed("key", "list", "--json")).get(0);
    assertThat(listed.toString()).contains("\"ci\"", "\"admin\":true").doesNotContain(key);
    launch.succeed("key", "revoke", listed.get("id").asText());
    Wait.until("the revocation", () -> ping(bearing(key, gateway.http())).status() == 401);
    assertThat(ping(gateway.http()).status()).isEqualTo(401);

    launch.succeed("key", "reset");
    Wait.until("the reset", () -> ping(gateway.http()).status() == 200);
    assertThat(ping(bearing(key, gateway.http())).status()).isEqualTo(401);
  }

  @Test
  void revocationAndExpiryEndEveryStreamAndCallOfThatKeyAlone() {
    Mock server = sandbox.mock("s").start();
    Launch launch = sandbox.patchbay(Config.of(server));
    Patchbay gateway = launch.serve();
    String key = Keys.create(launch);
    Client other = gateway.connect(LEGACY, Keys.create(launch));
    Client legacy = gateway.connect(LEGACY, key);
    Client modern = gateway.connect(MODERN, key);
    List<Exchange> open =
        List.of(
            legacy.http("GET"),
            bearing(key, gateway.http("/sse")).send("GET"),
            listen(modern),
            legacy.start(toolCall("s__hold", "key", "a").meta("progressToken", 1)).exchange(),
            modern.start(toolCall("s__hold", "key", "b").meta("progressToken", 1)).exchange());
    assertThat(open).allMatch(stream -> stream.status() == 200);

    launch.succeed("key", "revoke", key);

    assertThat(open).allSatisfy(stream -> assertThat(stream.body()).doesNotContain("\"content\""));
    eventually(() -> assertThat(server.journal().received("notifications/cancelled")).hasSize(2));
    assertThat(other.callTool("s__whoami").toolText()).isEqualTo("s");

    String brief = Keys.create(launch, "--expires", "4s");
    Exchange expiring = listen(gateway.connect(MODERN, brief));
    assertThat(expiring.body()).contains("acknowledged");
    assertThat(ping(bearing(brief, gateway.http())).reply().errorMessage()).contains("expired");
  }

  @ParameterizedTest
  @CsvSource({
    "'create --tools ,', empty pattern",
    "create --expires soon,       30d",
    "create --expires 2001-01-01, has passed",
    "create --workspace none,     no workspace 'none'",
    "revoke 00000000,             no such key",
  })
  void aMistakeIsNamedAndPrintsNoKey(String arguments, String expected) {
    Child.Exit exit = sandbox.patchbay().run(("key " + arguments).split(" "));

    assertThat(exit.code()).isEqualTo(2);
    assertThat(exit.stderr()).contains(expected);
    assertThat(exit.stdout()).isEmpty();
  }

  private static Exchange listen(Client modern) {
    return modern
        .start(
            Request.of("subscriptions/listen", "notifications", object("toolsListChanged", true)))
        .exchange();
  }
}
