package dev.patchbay.e2e.console;

import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.console.Formats;
import dev.patchbay.console.Section;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Http;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Links, cookies and forged requests, over plain HTTP. */
class SessionTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Launch launch;
  private static Patchbay patchbay;
  private static Visitor operator;

  @BeforeAll
  static void serve() {
    launch =
        sandbox.patchbay(
            new Config().set("workspaces", object("research", object("mcpServers", object()))));
    patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
  }

  private static Exchange redeem(Patchbay at, String link) {
    return Visitor.form(at.http("/sign-in/link"), "link", link.replaceFirst(".*=", ""));
  }

  @ParameterizedTest
  @EnumSource
  void aStrangerIsSentToSignInAlsoOnLoopbackWithNoKeys(Section section) {
    Exchange reply = patchbay.http(section.path).send("GET");

    assertThat(reply.status()).isEqualTo(303);
    assertThat(reply.header("Location")).startsWith("/sign-in");
  }

  @Test
  void aLinkSurvivesAPreviewWorksOnceAndItsSessionHoldsOnEveryProcessOfTheStore() {
    Patchbay other = launch.serve();
    String link = launch.succeed("console", "--port", String.valueOf(patchbay.url().getPort()));
    assertThat(new Http(sandbox, URI.create(link)).send("GET").header("Set-Cookie")).isNull();

    String cookie = redeem(patchbay, link).header("Set-Cookie");
    Visitor elsewhere = new Visitor(other, cookie.split(";", 2)[0]);

    assertThat(cookie).contains("; HttpOnly", "; SameSite=Lax").doesNotContain("Secure");
    assertThat(redeem(other, link).status()).isEqualTo(422);
    assertThat(redeem(patchbay, Visitor.linkOf(other)).status()).isEqualTo(303);
    assertThat(elsewhere.get("/workspaces").status()).isEqualTo(200);
    assertThat(launch.storedText()).doesNotContain(elsewhere.cookie().split("=", 2)[1]);

    elsewhere.post("/sign-out").status();
    assertThat(new Visitor(patchbay, elsewhere.cookie()).get("/workspaces").status())
        .isEqualTo(303);
  }

  @Test
  void behindHttpsTheCookieIsSecureAndAnotherStoreNamesItsOwn() {
    Patchbay published =
        sandbox.patchbay(new Config().set("publicUrl", "https://mcp.example.com")).serve();
    String link = Visitor.linkOf(published);

    assertThat(link).startsWith("https://mcp.example.com/sign-in?link=");
    assertThat(redeem(published, link).header("Set-Cookie"))
        .startsWith("__Host-patchbay-")
        .endsWith("; Secure")
        .doesNotContain(operator.cookie().split("=", 2)[0]);
  }

  @Test
  void aHomeThatCannotBeWrittenStillServesAndSaysWhyNobodyCanSignIn() {
    Path file = Sandbox.write(sandbox.newFolder().resolve("file"), "");
    Patchbay homeless =
        sandbox
            .patchbay(new Config())
            .env("PATCHBAY_HOME", file.resolve("home").toString())
            .serve();

    Exchange refusal = redeem(homeless, Visitor.linkOf(homeless));

    assertThat(refusal.status()).isEqualTo(503);
    assertThat(refusal.body()).contains(file.toString());
    assertThat(homeless.connect(Era.MODERN).toolNames()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "X-CSRF-Token,",
    "X-CSRF-Token, 0123",
    "Origin, http://127.0.0.1:1",
    "Origin, null",
    "Sec-Fetch-Site, same-site",
    "Host, rebound.example"
  })
  void aForgedRequestChangesNothing(String header, String value) {
    Http request =
        operator
            .http("/workspaces")
            .header("X-CSRF-Token", operator.csrfToken())
            .header(header, value);

    assertThat(Visitor.form(request, "name", "forged").status()).isEqualTo(403);
    assertThat(operator.get("/workspaces").body()).doesNotContain("forged");
  }

  @Test
  void anotherSiteCannotSignAnyoneIn() {
    Http request = patchbay.http("/sign-in/key").header("Origin", "https://elsewhere.example");

    assertThat(Visitor.form(request, "key", "any").status()).isEqualTo(403);
  }

  @Test
  void aFormDoesNotActOnAWorkspaceThatItsPageDidNotShow() {
    String token = operator.csrfToken();
    operator.post("/frame/workspace", "workspace", "research").status();

    Exchange stale = Visitor.form(operator.http("/clients/keys").header("X-CSRF-Token", token));

    assertThat(stale.status()).isEqualTo(403);
    assertThat(stale.body()).contains("switched workspaces");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://elsewhere.example",
        "//elsewhere.example",
        "/\\elsewhere.example",
        "/a\r\nX: y"
      })
  void theWayOnAfterSigningInStaysInTheConsole(String next) {
    assertThat(operator.get("/sign-in?next=" + Formats.inUrl(next)).header("Location"))
        .isEqualTo("/");
  }

  @Test
  void pagesForbidInlineCodeAndOnlyAssetsAreCached() {
    Exchange page = operator.get("/servers");
    String stylesheet = page.body().replaceFirst("(?s).*?(/assets/console\\.css[^\"]*).*", "$1");

    assertThat(page.header("Content-Security-Policy"))
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(page.header("Cache-Control")).isEqualTo("no-store");
    assertThat(patchbay.http(stylesheet).send("GET").header("Cache-Control")).contains("immutable");
    assertThat(patchbay.http("/assets/..%2Ficons.txt").send("GET").status()).isEqualTo(404);
  }

  @Test
  void aFormThatIsTooLargeOrMalformedIsRefused() {
    Exchange large = patchbay.http("/sign-in/key").header("Content-Length", "3000000").send("POST");

    assertThat(large.status()).isEqualTo(413);
    assertThat(patchbay.http("/sign-in/key").post("key=%zz").status()).isEqualTo(400);
  }

  @Test
  void anEntryNamesThePortByWhichTheBrowserCame() {
    assertThat(operator.http("/clients").header("Host", "localhost:8080").send("GET").body())
        .contains("http://localhost:8080/w/");
  }

  @Test
  void theCommandLineSignsEveryoneOut() {
    Launch own = sandbox.patchbay();
    Visitor first = Visitor.operator(own.serve());

    own.succeed("console", "--sign-out-all");

    assertThat(first.get("/clients").status()).isEqualTo(303);
  }

  @Test
  void aSessionEndsWhenItsKeyExpires() {
    Visitor member = Visitor.withKey(patchbay, launch.succeed("key", "create", "--expires", "4s"));

    Wait.until("the end of the session", () -> member.get("/clients").status() == 303);
  }
}
