package dev.patchbay.e2e.faults;

import static dev.patchbay.testing.Era.LEGACY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.e2e.faults.ScriptedServer.Received;
import dev.patchbay.e2e.faults.ScriptedServer.Reply;
import dev.patchbay.testing.Client;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import java.io.IOException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Patchbay as an HTTP client: how it reads responses, keeps connections and follows redirects. */
class HttpResponseTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static final String CHUNKED = "Transfer-Encoding: chunked";
  private static final String LAST_CHUNK = "0\r\n\r\n";
  private static final String REDIRECT = "307 Temporary Redirect";

  private ScriptedServer server;
  private Client client;

  enum Whole {
    ENDED_BY_CLOSE,
    HTTP_1_0,
    AFTER_EARLY_HINTS,
    CHUNKS_OF_ONE_BYTE,
    CHUNKS_WITH_EXTENSION_AND_TRAILER,
    EVENTS_IN_CHUNKS;

    Reply replyTo(Received call) {
      String answer = call.answer();
      return switch (this) {
        case ENDED_BY_CLOSE -> Reply.ok(answer).thenClose();
        case HTTP_1_0 -> new Reply(Reply.ok(answer).text().replace("HTTP/1.1", "HTTP/1.0"), true);
        case AFTER_EARLY_HINTS ->
            new Reply(
                "HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + call.usualReply().text(), false);
        case CHUNKS_OF_ONE_BYTE -> Reply.ok(chunks(answer) + LAST_CHUNK, CHUNKED);
        case CHUNKS_WITH_EXTENSION_AND_TRAILER ->
            Reply.ok("1;a=b\r\n \r\n" + chunks(answer) + "0\r\nExpires: 0\r\n\r\n", CHUNKED);
        case EVENTS_IN_CHUNKS ->
            new Reply(
                Reply.ok(chunks("data: " + answer + "\n\n") + LAST_CHUNK, CHUNKED)
                    .text()
                    .replace("application/json", "text/event-stream"),
                false);
      };
    }
  }

  enum Broken {
    NO_RESPONSE,
    HALF_A_HEAD,
    SHORTER_THAN_ITS_LENGTH,
    NO_LAST_CHUNK,
    BAD_CHUNK_SIZE,
    NOT_HTTP;

    Reply replyTo(Received call) {
      String answer = call.answer();
      return switch (this) {
        case NO_RESPONSE -> new Reply("", true);
        case HALF_A_HEAD -> new Reply("HTTP/1.1 200 OK\r\nContent-Ty", true);
        case SHORTER_THAN_ITS_LENGTH ->
            Reply.ok(answer, "Content-Length: " + (answer.length() + 1)).thenClose();
        case NO_LAST_CHUNK -> Reply.ok(chunks(answer), CHUNKED).thenClose();
        case BAD_CHUNK_SIZE -> Reply.ok("zz\r\n" + answer + "\r\n" + LAST_CHUNK, CHUNKED);
        case NOT_HTTP -> new Reply("220 mail service ready\r\n", false);
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void aResponseIsReadHoweverItIsFramed(Whole framing) throws IOException {
    start(request -> request.isToolCall() ? framing.replyTo(request) : request.usualReply());

    assertEchoes(3);

    assertThat(server.calls()).hasSize(3);
  }

  @ParameterizedTest
  @EnumSource
  void aBrokenResponseFailsOnlyItsCallWhichIsNotRepeated(Broken fault) throws IOException {
    start(
        request ->
            request.message().text().contains("doomed")
                ? fault.replyTo(request)
                : request.usualReply());
    assertEchoes(1);

    assertThat(client.callTool("scripted__echo", "text", "doomed").errorMessage())
        .contains("scripted");

    assertEchoes(1);
    assertThat(server.calls()).hasSize(3);
  }

  @Test
  void callsInTurnReuseConnections() throws IOException {
    start(Received::usualReply);

    assertEchoes(20);

    assertThat(server.calls().stream().map(Received::connection).distinct()).hasSizeLessThan(5);
  }

  @Test
  void aConnectionThatTheServerMeansToCloseIsNotUsedAgain() throws IOException {
    start(
        request ->
            request.isToolCall()
                ? Reply.ok(chunks(request.answer()) + LAST_CHUNK, CHUNKED, "Connection: close")
                : request.usualReply());

    assertEchoes(3);

    assertThat(server.calls()).extracting(Received::connection).doesNotHaveDuplicates();
  }

  @Test
  void anIdleConnectionThatTheServerClosedCostsNoCall() throws IOException {
    start(Received::usualReply);
    assertEchoes(1);

    server.hangUp(server.calls().get(0).connection());

    assertEchoes(1);
    assertThat(server.calls()).hasSize(2);
  }

  @Test
  void aResponseThatNothingAskedForIsNotTakenForTheNextAnswer() throws IOException {
    String surplus = Reply.empty("408 Request Timeout").text();
    start(
        request ->
            request.isToolCall()
                ? new Reply(request.usualReply().text() + surplus, false)
                : request.usualReply());
    assertEchoes(1);

    Wait.until("the connection to be closed", server.calls().get(0).connection()::isClosed);

    assertEchoes(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"302 Found", REDIRECT})
  void aTemporaryRedirectOfTheStreamDoesNotMoveLaterPosts(String status) throws IOException {
    start(
        request ->
            request.httpMethod().equals("GET") && request.path().equals("/mcp")
                ? Reply.empty(status, "Location: /stream")
                : request.usualReply());
    Wait.eventually(
        () -> assertThat(server.received()).extracting(Received::path).contains("/stream"));

    assertEchoes(1);

    assertThat(server.calls()).extracting(Received::path).containsExactly("/mcp");
  }

  @ParameterizedTest
  @CsvSource({REDIRECT + ", /mcp/", "308 Permanent Redirect, /moved"})
  void aMissingSlashOrAPermanentMoveIsFollowedOnceAndRemembered(String status, String path)
      throws IOException {
    start(
        request ->
            request.path().equals(path)
                ? request.usualReply()
                : Reply.empty(status, "Location: " + path));

    assertEchoes(2);

    assertThat(server.received()).extracting(Received::path).containsOnlyOnce("/mcp");
  }

  @Test
  void anyOtherTemporaryRedirectMovesOnlyItsOwnRequest() throws IOException {
    start(
        request ->
            request.isToolCall() && request.path().equals("/mcp")
                ? Reply.empty(REDIRECT, "Location: /standby")
                : request.usualReply());

    assertEchoes(2);

    assertThat(server.calls())
        .extracting(Received::path)
        .containsExactly("/mcp", "/standby", "/mcp", "/standby");
  }

  private void start(Function<Received, Reply> script) throws IOException {
    server = sandbox.own(new ScriptedServer(script));
    client =
        sandbox.patchbay(new Config().server("scripted", server.entry())).stdio().connect(LEGACY);
  }

  private void assertEchoes(int calls) {
    for (int call = 0; call < calls; call++) {
      String text = "call " + call;
      assertThat(client.callTool("scripted__echo", "text", text).toolText()).isEqualTo(text);
    }
  }

  private static String chunks(String body) {
    return body.replaceAll("(?s).", "1\r\n$0\r\n");
  }
}
