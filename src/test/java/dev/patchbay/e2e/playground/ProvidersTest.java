package dev.patchbay.e2e.playground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.console.Visitor;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Who may set up a provider, and where its key and requests may go. */
class ProvidersTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static FakeProviders providers;
  private static Launch launch;
  private static Patchbay patchbay;
  private static Visitor operator;

  @BeforeAll
  static void start() {
    providers = new FakeProviders(sandbox);
    launch =
        sandbox.patchbay(new Config().set("workspaces", Json.json("{'other':{'mcpServers':{}}}")));
    patchbay = launch.serve();
    operator = Visitor.operator(patchbay);
    providers.addAll(operator);
  }

  private static String check(Visitor admin, String name) {
    return Jsoup.parse(admin.get("/playground/providers/check?provider=" + name).body()).text();
  }

  @ParameterizedTest
  @EnumSource
  void modelNamesComeFromTheProvider(Api api) {
    providers.model(api, "newest-" + api.id());

    assertThat(operator.get("/playground/models?provider=" + api.label).body())
        .contains("data-model=\"newest-" + api.id() + "\"")
        .doesNotContain("embedder");
  }

  @ParameterizedTest
  @EnumSource
  void wrongKeyIsExplainedWithoutRepeatingIt(Api api) {
    String name = "wrong-" + api.id();
    Chat.accepted(providers.add(operator, api, "name", name, "key", "sk-mistyped"));

    String answer =
        Chat.begin(operator, new String[] {"message", "Hello", "model", name + "/any"}).answer();

    assertThat(List.of(answer, check(operator, name)))
        .allSatisfy(
            text ->
                assertThat(text).contains("refused the key (HTTP 401)").doesNotContain("mistyped"));
  }

  @Test
  void keyIsSealedAndGoesOnlyToTheUrlThatItWasGivenFor() {
    String url = providers.url(Api.OPENAI);
    Chat.accepted(providers.add(operator, Api.OPENAI, "name", "kept"));

    Chat.accepted(change("kept", url + "/chat/completions/", ""));
    assertThat(check(operator, "kept")).contains("Connected");
    assertThat(change("kept", providers.url(Api.XAI), "").body()).contains("Enter the key again");
    Chat.accepted(change("kept", providers.url(Api.XAI), Api.XAI.key()));
    assertThat(check(operator, "kept")).contains("Connected");

    assertThat(
            List.of(
                operator.get("/playground/providers").body(),
                launch.storedText(),
                patchbay.process().stderr()))
        .noneMatch(text -> text.contains("not-for-pages"));
  }

  private static Exchange change(String name, String url, String key) {
    return operator.post(
        "/playground/providers/change", "name", name, "kind", "openai", "url", url, "key", key);
  }

  @ParameterizedTest
  @CsvSource({
    "name,    Claude,                      already",
    "name,    a/b,                         up to 40 letters",
    "key,     '',                          Give the API key",
    "key,     sk two,                      Copy it again",
    "url,     127.0.0.1:1,                 URL is not valid",
    "url,     ws://127.0.0.1:1,            must be http or https",
    "url,     http://u:secret@127.0.0.1:1, no password",
    "timeout, 0,                           from 1 to 3600",
    "kind,    other,                       must be one of",
  })
  void mistakeIsRefusedWithItsFix(String field, String value, String words) {
    assertThat(providers.add(operator, Api.OPENAI, field, value, "name", "new").body())
        .contains(words)
        .doesNotContain("secret");
  }

  @Test
  void onlyAdminsManageProviders() {
    Visitor user = Visitor.withKey(patchbay, launch.succeed("key", "create", "--user", "plain"));

    assertThat(user.get("/playground/providers").status()).isEqualTo(403);
    for (String action : List.of("", "/change", "/remove", "/library-model")) {
      assertThat(user.post("/playground/providers" + action, "name", "Claude").status())
          .isEqualTo(403);
    }
    assertThat(user.get("/playground/models?provider=Claude").status()).isEqualTo(200);
  }

  @Test
  void adminsUrlIsGuardedUntilTheConfigAllowsItAndIsOfOneWorkspace() throws IOException {
    Visitor admin =
        Visitor.withKey(
            patchbay, launch.succeed("key", "create", "--admin", "--workspace", "other"));
    Model model = providers.model(Api.COMPATIBLE, Says.text("Local."));
    assertThat(Chat.begin(admin, "Hello", model).answer()).contains("There is no provider");
    Chat.accepted(providers.add(admin, Api.COMPATIBLE));
    int before = providers.requests.get();

    Chat chat = Chat.begin(admin, "Hello", model);

    assertThat(List.of(chat.answer(), check(admin, Api.COMPATIBLE.label)))
        .allMatch(text -> text.contains("\"allowHosts\": [\"127.0.0.1\"]"));
    assertThat(providers.requests).hasValue(before);
    Sandbox.write(
        launch.configFile(),
        Files.readString(launch.configFile())
            .replaceFirst("\\{", "{\"allowHosts\": [\"127.0.0.1\"],"));
    Wait.eventually(() -> assertThat(check(admin, Api.COMPATIBLE.label)).contains("Connected"));
    assertThat(chat.click("Try again").answer()).contains("Local.");
  }

  @Test
  void removedProviderIsNamedInTheColumnsThatStillAskForIt() {
    Chat.accepted(providers.add(operator, Api.XAI, "name", "brief"));
    Chat.accepted(operator.post("/playground/providers/remove", "name", "brief"));

    assertThat(
            Chat.begin(operator, new String[] {"message", "Hello", "model", "brief/any"}).answer())
        .contains("There is no provider 'brief'");
  }

  @Test
  void silentProviderTimesOut() {
    Chat.accepted(providers.add(operator, Api.OPENAI, "name", "slow", "timeout", "1"));
    Model model = providers.model(Api.OPENAI, Says.text("Well").then(Says.Ending.SILENT));

    assertThat(
            Chat.begin(operator, new String[] {"message", "Hello", "model", "slow/" + model.name})
                .answer())
        .contains("Failed", "did not answer within 1 s");
  }

  @Test
  void requestsGoThroughTheOperatorsProxy() {
    // An HTTP proxy is sent whole URLs, which the provider's server takes as well.
    String proxy = providers.url(Api.OPENAI).replaceFirst("/openai.*", "");
    Visitor behind =
        Visitor.operator(sandbox.patchbay(new Config()).env("HTTP_PROXY", proxy).serve());
    FakeProviders beyond = new FakeProviders(sandbox);
    Chat.accepted(beyond.add(behind, Api.OPENAI));

    assertThat(
            Chat.begin(behind, "Hello", providers.model(Api.OPENAI, Says.text("By proxy.")))
                .answer())
        .contains("By proxy.");
    assertThat(beyond.requests).hasValue(0);
  }
}
