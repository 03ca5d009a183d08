package dev.patchbay.net;

import io.vertx.core.net.TrustOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The JDK's certificate authorities, together with the operator's private ones. */
record Trust(List<Path> extraFiles) {
  /** Honours the variables that people have already set for their Node and Python servers. */
  static Trust of(@Nullable Path caFile, Map<String, String> environment) {
    Stream<Path> fromVariables =
        Stream.of("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS")
            .map(environment::get)
            .filter(Objects::nonNull)
            .map(Path::of)
            .filter(Files::isRegularFile);
    return new Trust(Stream.concat(Stream.ofNullable(caFile), fromVariables).distinct().toList());
  }

  /** Reads files, so it runs off the event loop. */
  TrustOptions load() throws GeneralSecurityException, IOException {
    X509TrustManager builtIn = (X509TrustManager) managersFor(null).getTrustManagers()[0];
    List<Certificate> authorities = new ArrayList<>(List.of(builtIn.getAcceptedIssuers()));
    for (Path file : extraFiles) {
      try (InputStream in = Files.newInputStream(file)) {
        authorities.addAll(CertificateFactory.getInstance("X.509").generateCertificates(in));
      } catch (CertificateException e) {
        throw new CertificateException(file + " does not hold PEM certificates", e);
      }
    }
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (int i = 0; i < authorities.size(); i++) {
      store.setCertificateEntry("authority-" + i, authorities.get(i));
    }
    return TrustOptions.wrap(managersFor(store));
  }

  private static TrustManagerFactory managersFor(@Nullable KeyStore store)
      throws GeneralSecurityException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    return factory;
  }
}
