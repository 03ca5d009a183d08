package dev.patchbay.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Child;
import dev.patchbay.testing.Mock;
import dev.patchbay.testing.Sandbox;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A new certificate authority, and a certificate from it that is valid for 127.0.0.1 alone. */
final class PrivateAuthority {
  private static final String PASSWORD = "password";

  private final Sandbox sandbox;
  private final Path storeFile;
  private final Path pemFile;
  private final SSLContext tls = SSLContext.getInstance("TLS");

  PrivateAuthority(Sandbox sandbox) throws IOException, GeneralSecurityException {
    this.sandbox = sandbox;
    storeFile = sandbox.newFolder().resolve("keys.p12");
    generate("authority", "-ext", "bc:c");
    generate("server", "-signer", "authority", "-ext", "san=ip:127.0.0.1");

    KeyStore store = KeyStore.getInstance(storeFile.toFile(), PASSWORD.toCharArray());
    String encoded =
        Base64.getMimeEncoder().encodeToString(store.getCertificate("authority").getEncoded());
    pemFile =
        Sandbox.write(
            storeFile.resolveSibling("authority.pem"),
            "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");

    store.deleteEntry("authority");
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, PASSWORD.toCharArray());
    tls.init(keys.getKeyManagers(), null, null);
  }

  String pemFile() {
    return pemFile.toString();
  }

  /** Puts TLS in front of a remote mock, and gives its https or wss URL. */
  String secure(Mock server) throws IOException {
    Relay front =
        sandbox.own(Relay.inFrontOf(server, tls.getServerSocketFactory().createServerSocket()));
    return URI.create(server.url()).getScheme() + "s://127.0.0.1:" + front.port() + "/server";
  }

  private void generate(String alias, String... options) {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> line = new ArrayList<>(List.of(keytool, "-genkeypair", "-keyalg", "EC"));
    Collections.addAll(line, "-keystore", storeFile.toString(), "-storepass", PASSWORD);
    Collections.addAll(line, "-alias", alias, "-dname", "CN=" + alias);
    Collections.addAll(line, options);
    Child.Exit exit = sandbox.start(new ProcessBuilder(line)).finish();
    assertThat(exit.code()).as("%s", exit).isZero();
  }
}
