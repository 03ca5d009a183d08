package dev.patchbay.e2e.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A refresh token works once, so the one that takes its place must not be lost. */
@Tag("node")
class UnsavedTokenTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void aTokenThatTheStoreCouldNotTakeIsUsedAndStoredLater() throws SQLException {
    Mock mock = sandbox.mock("open").kind(ServerKind.MODERN_HTTP).start();
    Provider provider = sandbox.own(new Provider());
    Guard guard = sandbox.own(new Guard(provider, account -> mock));
    Launch launch = sandbox.patchbay(new Config().server("issues", guard.entry()));
    Database database = Database.in(launch.home());
    Logins.logIn(launch, "issues");
    Client client = launch.stdio().connect(Era.LEGACY);
    client.callTool("issues__echo").result();

    provider.accessTokens.clear();
    provider.beforeToken =
        () -> assertDoesNotThrow(() -> database.run("ALTER TABLE grants RENAME TO away"));
    assertThat(client.callTool("issues__echo", "text", "ok").toolText()).isEqualTo("ok");
    provider.beforeToken = () -> {};
    database.run("ALTER TABLE away RENAME TO grants");

    Wait.until("its saving", () -> database.value("SELECT lease_until FROM grants").equals("0"));
    provider.accessTokens.clear();
    launch.succeed("call", "issues__echo");
    launch.succeed("logout", "issues");
  }
}
