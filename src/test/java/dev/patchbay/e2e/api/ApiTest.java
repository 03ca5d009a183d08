package dev.patchbay.e2e.api;

import static dev.patchbay.testing.Json.each;
import static dev.patchbay.testing.Json.json;
import static dev.patchbay.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Exchange;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.ServerKind;
import dev.patchbay.testing.Wait;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a program can do through {@code /api}, and what its key keeps it from. */
@Tag("node")
class ApiTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mock files;
  private static Patchbay gateway;
  private static ApiClient admin;
  private static ApiClient member;
  private static ApiClient neighbour;

  @BeforeAll
  static void start() {
    files = sandbox.mock("files").prompts("greet").resources("file:///a").start();
    Launch launch =
        sandbox.patchbay(
            Config.of(files)
                .set("workspaces", Map.of("other", Map.of()))
                .limit("maxMessageBytes", 100_000)
                .limit("apiCallsPerMinute", 0));
    String adminKey = launch.succeed("key", "create", "--admin", "--user", "boss");
    String otherKey =
        launch.succeed("key", "create", "--admin", "--user", "next-door", "--workspace", "other");
    String memberKey = launch.succeed("key", "create", "--user", "member");
    gateway = launch.serve();
    admin = new ApiClient(gateway, adminKey);
    neighbour = new ApiClient(gateway, otherKey);
    member = new ApiClient(gateway, memberKey);
  }

  private static ApiClient withKey(String grant) {
    return new ApiClient(gateway, admin.ok("POST", "/keys", grant).get("key").asText());
  }

  @Test
  void everyOperationIsServedAndKeptFromThoseWhoMayNotUseIt() {
    ApiClient stranger = new ApiClient(gateway, "none");
    ApiClient narrow = withKey("{'tools':['files__echo']}");
    for (Map.Entry<String, JsonNode> path : admin.contract.get("paths").properties()) {
      for (Map.Entry<String, JsonNode> operation : path.getValue().properties()) {
        String method = operation.getKey().toUpperCase(Locale.ROOT);
        String address = path.getKey().replaceAll("\\{\\w+}", "1");
        boolean guarded = operation.getValue().has("x-admin") || operation.getValue().has("x-tool");

        assertThat(stranger.refusal(method, address, "")).startsWith("401");
        assertThat(narrow.send(method, address, "").statusCode() == 403)
            .as(address)
            .isEqualTo(guarded);
        assertThat(admin.send(method, address, "").statusCode())
            .as(address)
            .isIn(200, 201, 400, 404);
      }
    }
    assertThat(each(narrow.get("/tools"), "name")).containsExactly("files__echo");
    assertThat(narrow.refusal("POST", "/tools/files__whoami", ""))
        .isEqualTo("400 Unknown tool: files__whoami");
  }

  @Test
  void argumentsAreNotDecodedOnTheWay() {
    assertThat(admin.refusal("POST", "/tools/none", "{'n':" + "9".repeat(1200) + "}"))
        .isEqualTo("400 Unknown tool: none");
  }

  @Test
  void toolsPromptsAndResourcesAreRelayedAsTheyAreWritten() {
    String exact = "{'text':'é','n':9007199254740993,'f':1.10}";

    assertThat(admin.ok("POST", "/tools/files__echo", exact).at("/content/0/text").asText())
        .isEqualTo("é");
    files.journal().awaitMessageContaining(exact.replace('\'', '"'));
    assertThat(each(admin.get("/tools?query=echo&limit=1"), "name")).containsExactly("files__echo");
    assertThat(each(admin.get("/prompts"), "name")).contains("files__greet");
    assertThat(admin.ok("POST", "/prompts/files__greet", "").get("messages")).isNotEmpty();
    assertThat(each(admin.get("/resources"), "uri")).contains("file:///a");
    assertThat(admin.get("/resources/contents?uri=file:///a").at("/contents/0/uri").asText())
        .isEqualTo("file:///a");
    assertThat(neighbour.get("/tools")).isEmpty();
  }

  @Test
  void aServerIsAddedChangedApprovedAndRemoved() {
    Mock mock = sandbox.mock("added").tools("add", "echo").start();
    ObjectNode entry = mock.entry().put("command", "node").put("pin", true);
    entry.putObject("env").put("TOKEN", "hunter2-${HOME}");

    JsonNode added =
        neighbour.ok("POST", "/servers", object("name", "added", "entry", entry).toString());
    neighbour.ok("POST", "/tools/added__add", "{'entry':'extra'}");
    JsonNode change =
        Wait.forValue(
            "a change", () -> Optional.ofNullable(neighbour.get("/servers/added/changes").get(0)));
    assertThat(each(neighbour.get("/tools"), "name")).doesNotContain("added__extra");
    neighbour.ok(
        "POST", "/servers/added/changes", "{'fingerprints':[" + change.get("fingerprint") + "]}");
    neighbour.ok("PATCH", "/servers/added", "{'entry':{'prefix':'new'}}");
    assertThat(neighbour.refusal("PATCH", "/servers/added", "{'entry':{'hdie':['echo']}}"))
        .startsWith("400")
        .contains("hdie");

    assertThat(each(neighbour.get("/tools"), "name"))
        .containsExactly("new__add", "new__echo", "new__extra");
    assertThat(added + "" + neighbour.get("/servers")).doesNotContain("hunter2");
    assertThat(admin.refusal("DELETE", "/servers/added", "")).startsWith("404");
    neighbour.ok("POST", "/servers/added/restart", "");
    assertThat(neighbour.ok("PATCH", "/servers/added", "{'enabled':false}").get("status").asText())
        .isEqualTo("disabled");
    neighbour.ok("DELETE", "/servers/added", "");
    assertThat(neighbour.get("/servers")).isEmpty();
  }

  @Test
  void whatComesThroughTheApiIsNotTrusted() {
    Mock local = sandbox.mock("local").kind(ServerKind.LEGACY_HTTP).start();

    assertThat(admin.refusal("POST", "/servers", "{'name':'x','entry':{'command':'sh'}}"))
        .startsWith("400")
        .contains("allowCommands");
    assertThat(admin.refusal("PATCH", "/servers/files", "{'enabled':false}"))
        .contains("not a stored server");
    admin.send("POST", "/servers", "{'name':'x','entry':{'url':'" + local.url() + "'}}");
    Wait.eventually(
        () -> assertThat(admin.get("/servers/x").get("problem").asText()).contains("allowHosts"));
    assertThat(local.journal().events("request")).isEmpty();
    admin.ok("DELETE", "/servers/x", "");
  }

  @Test
  void aKeyWorksAtOnceAndEndsAtOnce() {
    JsonNode issued =
        admin.ok("POST", "/keys", "{'user':'boss','expires':'2999-01-01T00:00:00+01:00'}");
    ApiClient temp = new ApiClient(gateway, issued.get("key").asText());
    String path = "/keys/" + issued.get("id").asText();

    assertThat(temp.get("/me"))
        .isEqualTo(json("{'user':'boss','workspace':'default','admin':false,'tools':['*']}"));
    assertThat(issued.get("expires").asText()).isEqualTo("2998-12-31T23:00:00Z");
    assertThat(admin.get("/keys").toString())
        .contains(issued.get("id").asText())
        .doesNotContain(issued.get("key").asText(), "next-door");
    assertThat(neighbour.refusal("DELETE", path, "")).startsWith("404");
    admin.ok("DELETE", path, "");
    assertThat(temp.refusal("GET", "/me", "")).startsWith("401");
  }

  @Test
  void anAdminMakesNoKeyForAnotherUserNorOneThatOutlastsTheirOwn() {
    ApiClient passing = withKey("{'admin':true,'expires':'2999-01-01T00:00:00Z'}");

    assertThat(admin.refusal("POST", "/keys", "{'user':'member'}")).startsWith("403");
    assertThat(passing.ok("POST", "/keys", "{}").get("expires").asText())
        .isEqualTo("2999-01-01T00:00:00Z");
  }

  private static Exchange hold(String key, String name) {
    return gateway
        .http("/api/tools/files__hold")
        .header("Authorization", "Bearer " + key)
        .post(object("key", name));
  }

  @Test
  void aKeyHasOnlySoManyRequestsOpenAndTheyEndWithIt() {
    JsonNode issued = admin.ok("POST", "/keys", "{}");
    String key = issued.get("key").asText();
    IntStream.range(0, 64).forEach(i -> hold(key, "seat " + i));
    Wait.until(
        "all calls",
        () ->
            files.journal().received("tools/call").stream()
                    .filter(call -> call.text().contains("seat "))
                    .count()
                == 64);

    assertThat(hold(key, "one more").status()).isEqualTo(429);
    admin.ok("DELETE", "/keys/" + issued.get("id").asText(), "");

    Wait.until("their end", () -> files.journal().received("notifications/cancelled").size() >= 64);
  }

  @Test
  void aBodyCountsAsBufferedUntilItIsAnsweredAndMayNotStall() {
    Launch launch =
        sandbox.patchbay(
            new Config()
                .limit("maxMessageBytes", 100_000)
                .limit("maxBufferedBytes", 150_000)
                .limit("stalledClientSeconds", 2));
    String key = launch.succeed("key", "create");
    Patchbay tight = launch.serve();
    ApiClient client = new ApiClient(tight, key);
    String large = "{'text':'" + "x".repeat(90_000) + "'}";
    Supplier<String> refusal = () -> client.refusal("POST", "/tools/none", large);
    assertThat(List.of(refusal.get(), refusal.get())).allMatch(text -> text.startsWith("400"));

    tight
        .http("/api/tools/none")
        .header("Authorization", "Bearer " + key)
        .header("Content-Length", "100000")
        .postPart(new byte[90_000]);

    Wait.eventually(() -> assertThat(refusal.get()).startsWith("503").contains("maxBufferedBytes"));
    Wait.eventually(() -> assertThat(refusal.get()).startsWith("400"));
  }

  @Test
  void aSharedDocumentIsDeletedOnlyByItsOwnerOrAnAdmin() {
    String path =
        "/documents/"
            + member.ok("PUT", "/documents/files/shared.txt", "For all").get("id").asText();

    assertThat(withKey("{}").refusal("DELETE", path, "")).startsWith("403");
    admin.ok("DELETE", path, "");
  }

  @Test
  void onlyAnAdminSeesOtherPeoplesCalls() {
    long before = admin.get("/activity").get("next").asLong();
    admin.ok("POST", "/tools/files__whoami", "");
    member.ok("POST", "/tools/files__whoami", "");

    Wait.eventually(
        () ->
            assertThat(
                    each(
                        admin.get("/activity?item=whoami&outcome=ok&after=" + before).get("calls"),
                        "user"))
                .containsExactlyInAnyOrder("boss", "member"));
    assertThat(each(member.get("/activity?user=boss").get("calls"), "user"))
        .containsExactly("member");
    assertThat(each(member.get("/activity/usage?by=tool&period=24h"), "calls"))
        .containsExactly("1");
    assertThat(each(member.get("/activity/trending"), "calls")).containsExactly("1");
  }

  @Test
  void aNotificationIsSentMarkedAndDeleted() {
    String path =
        "/notifications/"
            + member.ok("POST", "/notifications", "{'message':'Deployed'}").get("id").asText();

    assertThat(each(admin.get("/notifications?unread=true"), "title")).contains("Deployed");
    assertThat(neighbour.refusal("DELETE", path, "")).startsWith("404");
    admin.ok("PATCH", path, "{'state':'read'}");
    assertThat(each(admin.get("/notifications?unread=true"), "title")).doesNotContain("Deployed");
    admin.ok("DELETE", path, "");
    assertThat(each(admin.get("/notifications"), "title")).doesNotContain("Deployed");
  }

  @Test
  void aDocumentKeepsItsVersionsAndItsVisibility() {
    JsonNode created =
        member.ok(
            "POST",
            "/documents",
            "{'title':'Plan','content':'Herons nest in spring.','tags':['birds']}");
    String path = "/documents/" + created.get("id").asText();
    member.ok("PATCH", path, "{'operation':'append','content':'Otters do not.'}");

    assertThat(
            each(
                member
                    .get("/documents/search?query=otters&source=api&tags=birds&tags=x")
                    .get("results"),
                "title"))
        .containsExactly("Plan");
    assertThat(each(admin.get("/documents").get("documents"), "title")).doesNotContain("Plan");
    assertThat(admin.refusal("GET", path, "")).startsWith("404");
    assertThat(member.ok("POST", path + "/versions/1/restore", "").get("version").asInt())
        .isEqualTo(3);
    assertThat(member.get(path).get("content").asText()).isEqualTo("Herons nest in spring.");
    member.ok("DELETE", path, "");
    assertThat(member.refusal("GET", path, "")).startsWith("404");
  }

  @Test
  void anUploadComesBackAsItWasAndNeverAsAPage() {
    String page = "<html><script>alert(1)</script><p>Hello</p></html>";

    JsonNode saved = member.ok("PUT", "/documents/files/a+b%20%C3%A9.html?tags=web", page);
    HttpResponse<String> original =
        admin.send("GET", "/documents/" + saved.get("id").asText() + "/versions/1", "");

    assertThat(saved.get("title").asText()).isEqualTo("a+b é.html");
    assertThat(original.body()).isEqualTo(page);
    assertThat(original.headers().firstValue("Content-Type")).hasValue("application/octet-stream");
  }

  @Test
  void aProvidersKeyGoesInAndNeverComesOut() {
    admin.ok("POST", "/providers", "{'kind':'openai','name':'main','key':'sk-hunter2'}");

    assertThat(admin.get("/providers").toString()).contains("main").doesNotContain("hunter2");
    assertThat(neighbour.get("/providers")).isEmpty();
    admin.ok("DELETE", "/providers/main", "");
    assertThat(admin.get("/providers")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      GET    | /nothing                 |                | 404 | openapi.json
      PUT    | /keys                    |                | 405 | GET, POST
      GET    | /activity?limit=many     |                | 400 | limit
      GET    | /activity?limit=1&limit=2 |               | 400 | limit
      GET    | /activity?sinse=1        |                | 400 | sinse
      GET    | /activity?since=today    |                | 400 | since
      GET    | /documents/search        |                | 400 | query
      POST   | /keys                    | {'admn':true}  | 400 | admn
      POST   | /keys                    | {'admin':      | 400 | JSON
      POST   | /tools/files__echo       | []             | 400 | object
      PUT    | /documents/files/a.pdf   | no PDF         | 400 | corrupt
      """)
  void aMistakeIsNamed(String method, String path, String body, String status, String named) {
    assertThat(admin.refusal(method, path, Objects.toString(body, "")))
        .startsWith(status)
        .contains(named);
  }

  @Test
  void aBodyPastTheLimitIsRefused() {
    assertThat(admin.refusal("PUT", "/documents/files/a.txt", "x".repeat(100_001)))
        .startsWith("413")
        .contains("100000");
  }

  @Test
  void aKeyIsNeededEvenWhereTheProtocolNeedsNoneAndHasItsOwnRate() {
    Launch launch = sandbox.patchbay(Config.of(files).limit("apiCallsPerMinute", 2));
    Patchbay open = launch.serve();
    assertThat(open.http("/api/tools").send("GET").status()).isEqualTo(401);
    String key = launch.succeed("key", "create");
    ApiClient client = new ApiClient(open, key);

    Wait.until("the limit", () -> client.send("GET", "/me", "").statusCode() == 429);

    assertThat(client.send("GET", "/me", "").headers().firstValue("Retry-After")).isPresent();
    assertThat(open.connect(Era.MODERN, key).callTool("files__echo", "text", "on").toolText())
        .isEqualTo("on");
  }
}
