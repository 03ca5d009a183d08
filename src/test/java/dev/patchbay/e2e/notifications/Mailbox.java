package dev.patchbay.e2e.notifications;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.patchbay.testing.Config;
import dev.patchbay.testing.Json;
import dev.patchbay.testing.Sandbox;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;

/** A mail server on loopback, whose port is known before it listens. */
final class Mailbox implements AutoCloseable {
  static final String PASSWORD = "CANARY-smtp";

  private final int port;
  private final GreenMail server;

  Mailbox(String protocol) throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = socket.getLocalPort();
    }
    ServerSetup setup = new ServerSetup(port, "127.0.0.1", protocol);
    setup.setServerStartupTimeout(30_000);
    server = new GreenMail(setup);
  }

  /** Gives smtps servers a self-signed certificate for the host, and gives its PEM file. */
  static Path certify(Sandbox sandbox, String host) throws IOException, GeneralSecurityException {
    Path keys = sandbox.newFolder().resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> line = new ArrayList<>(List.of(keytool, "-genkeypair", "-keyalg", "EC"));
    Collections.addAll(line, "-keystore", keys.toString(), "-storepass", PASSWORD);
    Collections.addAll(line, "-dname", "CN=" + host, "-ext", "san=dns:" + host);
    sandbox.start(new ProcessBuilder(line)).finish();
    System.setProperty("greenmail.tls.keystore.file", keys.toString());
    System.setProperty("greenmail.tls.keystore.password", PASSWORD);
    byte[] certificate =
        KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray())
            .getCertificate("mykey")
            .getEncoded();
    return Sandbox.write(
        keys.resolveSibling("mail.pem"),
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(Base64.getMimeEncoder().encodeToString(certificate)));
  }

  /** Takes a connection in its place, and never answers. */
  ServerSocket stall() throws IOException {
    ServerSocket silent = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    silent.setSoTimeout(45_000);
    return silent;
  }

  Mailbox listen() {
    server.start();
    server.setUser("patchbay@example.test", "patchbay", PASSWORD);
    return this;
  }

  /** A config that sends here, with more email settings as keys and values in turn. */
  Config config(Object... settings) {
    ObjectNode email = Json.object("host", "127.0.0.1", "port", port, "to", "ops@example.test");
    return new Config().set("builtinTools", true).set("email", email.setAll(Json.object(settings)));
  }

  List<MimeMessage> messages() {
    return List.of(server.getReceivedMessages());
  }

  List<String> subjects() throws MessagingException {
    List<String> subjects = new ArrayList<>();
    for (MimeMessage message : messages()) {
      subjects.add(message.getSubject().replaceFirst("^\\[Patchbay] ", ""));
    }
    return subjects;
  }

  @Override
  public void close() {
    server.stop();
  }
}
