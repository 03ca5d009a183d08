package dev.patchbay.net;

import dev.patchbay.config.Egress;
import java.io.IOException;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;

/** For libraries that open blocking sockets of their own, and must trust what HTTP does. */
public final class TlsSockets {
  private TlsSockets() {}

  public static SSLSocketFactory trusting(Egress egress, Map<String, String> environment)
      throws IOException {
    try {
      Trust trust = Trust.of(egress.caFile(), environment);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.load().getTrustManagerFactory(null).getTrustManagers(), null);
      return tls.getSocketFactory();
    } catch (Exception e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
