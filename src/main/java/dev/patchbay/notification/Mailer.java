package dev.patchbay.notification;

import dev.patchbay.config.Egress;
import dev.patchbay.config.EmailSettings.Mail;
import dev.patchbay.config.EmailSettings.Smtp;
import dev.patchbay.config.EmailSettings.Tls;
import dev.patchbay.config.Secrets;
import dev.patchbay.io.Texts;
import dev.patchbay.net.TlsSockets;
import dev.patchbay.notification.Outbox.Letter;
import jakarta.mail.Message.RecipientType;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Hands one email to the operator's mail server. Only this class loads the mail library. */
record Mailer(Mail mail, Egress egress, Map<String, String> environment) {
  private static final String TIMEOUT_MILLIS = "10000";
  private static final int LONGEST_PROBLEM = 500;
  private static final String UTF_8 = StandardCharsets.UTF_8.name();

  /** As many characters as always fit in one encoded word of a header line. */
  private static final Pattern WORD = Pattern.compile(".{1,9}");

  /** The exception's message is one line, with no secret in it. */
  void send(Letter letter) throws IOException {
    Smtp server = mail.server();
    try {
      MimeMessage message = message(letter, Session.getInstance(properties(server)));
      if (server.user().isEmpty()) {
        Transport.send(message);
      } else {
        Transport.send(message, server.user(), server.password());
      }
    } catch (MessagingException e) {
      String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
      String problem = oneLine(Objects.toString(e.getMessage(), "no reason given") + cause);
      Secrets secrets =
          new Secrets(server.user().isEmpty() ? List.of() : List.of(server.password()));
      throw new IOException(
          server + ": " + Texts.shorten(secrets.redact(problem), LONGEST_PROBLEM), e);
    }
  }

  private Properties properties(Smtp server) throws IOException {
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "mail.smtp.host",
            server.host(),
            "mail.smtp.port",
            Integer.toString(server.port()),
            "mail.smtp.localhost",
            domain(),
            "mail.smtp.connectiontimeout",
            TIMEOUT_MILLIS,
            "mail.smtp.timeout",
            TIMEOUT_MILLIS,
            "mail.smtp.writetimeout",
            TIMEOUT_MILLIS,
            // The server has the email by then, so a missing goodbye must not count as a failure.
            "mail.smtp.quitwait",
            "false"));
    if (server.tls() != Tls.NONE) {
      properties.put(
          server.tls() == Tls.IMPLICIT ? "mail.smtp.ssl.enable" : "mail.smtp.starttls.required",
          "true");
      properties.put("mail.smtp.ssl.socketFactory", TlsSockets.trusting(egress, environment));
      properties.put("mail.smtp.ssl.checkserveridentity", "true");
      properties.put("mail.smtp.socketFactory.fallback", "false");
    }
    return properties;
  }

  private MimeMessage message(Letter letter, Session session)
      throws MessagingException, IOException {
    MimeMessage message =
        new MimeMessage(session) {
          /** The same for each attempt, so that a mailbox can drop a second copy. */
          @Override
          protected void updateMessageID() throws MessagingException {
            setHeader("Message-ID", "<" + letter.id() + "@" + domain() + ">");
          }
        };
    message.setFrom(new InternetAddress(mail.from(), "Patchbay"));
    message.setRecipient(RecipientType.TO, new InternetAddress(letter.recipient()));
    message.setHeader("Auto-Submitted", "auto-generated");
    String subject = oneLine(letter.subject());
    if (subject.contains("=?")) {
      message.setHeader("Subject", encoded(subject));
    } else {
      message.setSubject(subject, UTF_8);
    }
    message.setText(letter.body(), UTF_8);
    return message;
  }

  /** The library leaves ASCII as it is, even where a mail program would decode it (RFC 2047). */
  private static String encoded(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> word.group().getBytes(StandardCharsets.UTF_8))
        .map(bytes -> "=?UTF-8?B?" + Base64.getEncoder().encodeToString(bytes) + "?=")
        .collect(Collectors.joining("\r\n "));
  }

  private static String oneLine(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ").strip();
  }

  private String domain() {
    return mail.from().substring(mail.from().indexOf('@') + 1);
  }
}
