package dev.patchbay.e2e.notifications;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Database;
import dev.patchbay.testing.Era;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Launch;
import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Sandbox;
import dev.patchbay.testing.Wait;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Notifications on their way out by email. */
class EmailTest {
  @RegisterExtension static final Sandbox sandbox = new Sandbox();

  private static Mailbox mailbox() throws IOException {
    return sandbox.own(new Mailbox("smtp"));
  }

  private static Tools connect(Launch launch) {
    return new Tools(launch.stdio().connect(Era.MODERN));
  }

  private static Child.Exit callOnce(Launch launch) {
    return launch.run("call", Tools.SEND, "{\"message\": \"once\", \"sendEmail\": true}");
  }

  @Test
  void textStaysTextInHeadersAndBodies() throws Exception {
    Mailbox mailbox = mailbox().listen();
    Tools tools = connect(sandbox.patchbay(mailbox.config()));
    String body = "<b>Grüße</b> 😀 =?UTF-8?B?eA==?= =41\n.\nQUIT\n" + "long".repeat(1000);
    List<String> titles =
        List.of(
            "Hi\r\nBcc: thief@example.test\r\n\r\nbody",
            "=?UTF-8?B?c3Bvb2Y=?=",
            "<i>Größe</i> 日本語 😀",
            "=?x?q?y?= " + "😀".repeat(100));

    for (String title : titles) {
      tools.email(title, body);
      tools.await(title, "email", "sent");
    }

    assertThat(mailbox.subjects())
        .containsExactly(
            "Hi Bcc: thief@example.test body", titles.get(1), titles.get(2), titles.get(3));
    for (MimeMessage message : mailbox.messages()) {
      assertThat(message.getAllRecipients())
          .extracting(Object::toString)
          .containsOnly("ops@example.test");
      assertThat(message.getContentType()).isEqualTo("text/plain; charset=UTF-8");
      assertThat(message.getContent().toString().replace("\r\n", "\n")).startsWith(body + "\n");
    }
  }

  @Test
  void oneShotCallLogsInAndSendsToEachAddressBeforeItExits() throws Exception {
    Mailbox mailbox = mailbox().listen();
    Config config = mailbox.config("user", "patchbay", "password", "${SMTP}", "to", "${TO}");
    Launch launch =
        sandbox
            .patchbay(config)
            .env("SMTP", Mailbox.PASSWORD)
            .env("TO", "a@example.test, b@example.test");

    assertThat(callOnce(launch).stdout()).contains("Its email is queued");

    assertThat(mailbox.messages())
        .extracting(message -> message.getHeader("To", null))
        .containsExactlyInAnyOrder("a@example.test", "b@example.test");
  }

  @Test
  void laterProcessesTakeUpWhatAKilledOneLeftAndSendItOnce() throws Exception {
    Mailbox mailbox = mailbox();
    Launch launch = sandbox.patchbay(mailbox.config("retrySeconds", 3600));
    Database database = Database.in(launch.home());
    Patchbay first = launch.stdio();
    Tools doomed = new Tools(first.connect(Era.MODERN));
    List<String> titles = IntStream.range(0, 10).mapToObj(i -> "letter " + i).toList();
    titles.stream().skip(1).forEach(title -> doomed.email(title, "refused, and waits for a retry"));
    first.process().awaitStderr("(?s)(Email attempt 1 of 12 failed.*){9}");
    try (ServerSocket silent = mailbox.stall()) {
      doomed.email(titles.get(0), "under a lease at the kill");
      sandbox.own(silent.accept());
      first.process().kill();
    }

    mailbox.listen();
    Tools second = connect(launch);
    connect(launch);
    assertThat(mailbox.subjects()).isEmpty();
    database.run("UPDATE outbox SET due_at = due_at - 3600000");

    titles.forEach(title -> second.await(title, "email", "sent"));
    assertThat(mailbox.subjects()).containsExactlyInAnyOrderElementsOf(titles);
    assertThat(database.value("SELECT max(attempts) FROM outbox")).isEqualTo("2");
  }

  @Test
  void anEmailThatWentOutWhileTheStoreFailedIsNotSentAgain() throws Exception {
    Mailbox mailbox = mailbox();
    Launch launch = sandbox.patchbay(mailbox.config("retrySeconds", 3600));
    Database database = Database.in(launch.home());
    Patchbay gateway = launch.stdio();
    Tools tools = new Tools(gateway.connect(Era.MODERN));
    tools.email("once", "text");
    Wait.until("a failure", () -> !database.value("SELECT problem FROM outbox").isEmpty());
    mailbox.listen();

    // An email can be taken without this column, but its outcome cannot be noted.
    database.run("ALTER TABLE outbox RENAME problem TO away; UPDATE outbox SET due_at = 0");
    gateway.process().awaitStderr("ERROR.*problem");
    database.run("UPDATE outbox SET due_at = 0; ALTER TABLE outbox RENAME away TO problem");

    tools.await("once", "email", "sent");
    assertThat(mailbox.subjects()).containsExactly("once");
  }

  @Test
  void givingUpIsShownAndNamesNoPassword() throws Exception {
    Mailbox mailbox = mailbox().listen();
    Launch launch =
        sandbox.patchbay(
            mailbox.config(
                "user",
                "patchbay",
                "password",
                "CANARY-wrong",
                "attempts",
                2,
                "retrySeconds",
                0.01));
    Patchbay gateway = launch.env("LOG_LEVEL", "debug").stdio();
    Tools tools = new Tools(gateway.connect(Era.MODERN));

    tools.email("doomed", "text");

    String id = tools.await("doomed", "email", "failed").path("id").asText();
    assertThat(tools.titles()).contains("An email was not sent");
    assertThat(launch.run("notifications", "show", id).stdout())
        .containsPattern("ops@example.test +failed +2 .*535");
    assertThat(tools.list() + gateway.process().stderr()).doesNotContain("CANARY");
    assertThat(mailbox.messages()).isEmpty();
  }

  @Test
  void modelCannotFloodTheMailboxNorUseUpTheAlertsAllowance() throws Exception {
    Mailbox mailbox = mailbox().listen();
    Launch launch = sandbox.patchbay(mailbox.config("maxPerHour", 2, "alerts", true));
    Tools tools = connect(launch);
    for (String title : List.of("first", "second")) {
      tools.delete(Tools.facts(tools.email(title, "text")).path("id").asText()).result();
    }

    assertThat(tools.email("third", "text").toolText()).contains("No email was sent", "maxPerHour");

    launch.run("server", "add", "gone", "--", "false");
    tools.client().toolNames();
    tools.await(
        "Server 'gone' went down",
        alert -> alert.path("count").asInt() > 1 && alert.path("email").asText().equals("sent"));
    assertThat(mailbox.subjects())
        .containsExactlyInAnyOrder("first", "second", "Server 'gone' went down");
  }

  @Test
  void alertsAreNotEmailedUnasked() throws Exception {
    Mailbox mailbox = mailbox().listen();
    Config config = mailbox.config().server("gone", Json.object("command", "false"));
    Tools tools = connect(sandbox.patchbay(config));

    assertThat(tools.await("Server 'gone' went down", "type", "SYSTEM").path("email").isNull())
        .isTrue();
  }

  @Test
  void hostBeyondLoopbackMustOfferStarttlsUnlessTheOperatorOptsOut() throws Exception {
    Mailbox mailbox = mailbox().listen();

    assertThat(callOnce(naming(mailbox.config("host", "mail.test"))).stderr())
        .contains("STARTTLS is required");
    assertThat(mailbox.messages()).isEmpty();

    callOnce(naming(mailbox.config("host", "mail.test", "tls", "none")));
    assertThat(mailbox.subjects()).containsExactly("once");
  }

  @Test
  void certificateMustBeTrustedAndNameTheHost() throws Exception {
    String pem = Mailbox.certify(sandbox, "mail.test").toString();
    Mailbox mailbox = sandbox.own(new Mailbox("smtps")).listen();
    Config named = mailbox.config("host", "mail.test", "tls", "implicit");
    Config misnamed = mailbox.config("tls", "implicit").set("caFile", pem);

    assertThat(callOnce(naming(named)).stderr()).contains("certification path");
    assertThat(callOnce(naming(misnamed)).stderr()).contains("127.0.0.1", "subject alternative");
    assertThat(mailbox.messages()).isEmpty();

    callOnce(naming(named.set("caFile", pem)));
    assertThat(mailbox.subjects()).containsExactly("once");
  }

  @Test
  void unsetVariableTurnsEmailOffAndAWrongAddressIsRefused() throws Exception {
    Mailbox mailbox = mailbox();

    assertThat(callOnce(sandbox.patchbay(mailbox.config("to", "${NO_SUCH_ADDRESS}"))).stdout())
        .contains("Stored", "the variable NO_SUCH_ADDRESS is not set");
    Child.Exit refused = callOnce(sandbox.patchbay(mailbox.config("to", "ops")));
    assertThat(refused.code()).isEqualTo(2);
    assertThat(refused.stderr()).contains("patchbay.json:", "\"to\" is not valid");
  }

  /** A Patchbay to which mail.test is this machine. */
  private static Launch naming(Config config) {
    Launch launch = sandbox.patchbay(config);
    Path hosts = Sandbox.write(launch.folder().resolve("hosts"), "127.0.0.1 mail.test localhost\n");
    return launch.env("PATCHBAY_JAVA_OPTS", "-Djdk.net.hosts.file=" + hosts);
  }
}
