package dev.patchbay.e2e.console;

import static dev.patchbay.testing.Json.object;
import static dev.patchbay.testing.Json.parse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("browser")
@Tag("node")
class NewcomerJourneyTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  @Test
  void fromAnEmptyHomeAServerIsAddedAToolCalledAndAClientConnected() {
    Path loaded = sandbox.newFolder().resolve("classes");
    Launch launch = sandbox.patchbay().env("PATCHBAY_JAVA_OPTS", "-Xlog:class+load:file=" + loaded);
    Patchbay patchbay = launch.serve();
    String link = Visitor.linkOf(patchbay);
    assertThat(launch.home()).doesNotExist();
    assertThat(loaded)
        .content()
        .contains("ConsoleSite")
        .doesNotContain("io.vertx.ext.web", "gg.jte");
    Mock notes = sandbox.mock("notes").tools("whoami", "echo").start();

    Tab tab =
        Tab.signedOut(sandbox, patchbay)
            .open(link)
            .click("Open the console")
            .sees("All workspaces");
    tab.find("nav a[href='/servers']").click();
    tab.sees("No servers yet").screenshot("servers-empty").click("Add a server").screenshot("add");
    tab.fill("name", "notes").fill("target", ServersJourneyTest.lineOf(notes)).click("Add server");
    tab.sees("Connected").sees("2 tools").screenshot("status-new");

    tab.click("Call a tool").click("notes__whoami").find("#run").click();

    Wait.until(
        "the call",
        () ->
            notes.journal().events().stream()
                .anyMatch(event -> event.json().toString().contains("tools/call")));

    tab.click("Clients and keys").sees("need no key").screenshot("clients-empty");
    tab.find("label:has-text('Cursor')").click();
    tab.click("Copy").sees("Copied.");
    String entry = (String) tab.page().evaluate("navigator.clipboard.readText()");
    URI url = URI.create(parse(entry).at("/mcpServers/patchbay/url").asText());

    JsonNode call =
        object(
            "jsonrpc",
            "2.0",
            "id",
            1,
            "method",
            "tools/call",
            "params",
            object("name", "notes__whoami"));
    assertThat(new Http(sandbox, url).post(call).reply().toolText()).isEqualTo("notes");
  }
}
