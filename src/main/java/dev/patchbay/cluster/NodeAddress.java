package dev.patchbay.cluster;

import dev.patchbay.config.ConfigException;
import dev.patchbay.store.Store;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Where the other nodes reach this one.
 *
 * @param given what the operator set, if anything
 */
public record NodeAddress(@Nullable URI given, InetAddress bound, boolean tls) {
  /** Reads the value of {@code --node-url}. */
  public static URI parse(String text) {
    try {
      URI url = new URI(text.strip().replaceFirst("/$", ""));
      if (url.getHost() != null
          && url.getPort() <= 65_535
          && url.toString().matches("https?://[^/?#@]+")) {
        return url;
      }
    } catch (URISyntaxException e) {
      // The same advice serves.
    }
    throw new ConfigException(
        "--node-url (PATCHBAY_NODE_URL) is not of the form http://HOST:PORT. Give the address at which the other nodes reach this one.");
  }

  /** Blocks. */
  URI at(int port, Store store) {
    if (given != null) {
      return given;
    }
    InetAddress address = bound.isAnyLocalAddress() ? own(store) : bound;
    return URI.create(
        (tls ? "https://" : "http://")
            + NetUtil.toSocketAddressString(NetUtil.toAddressString(address), port));
  }

  /** The one from which it reaches the database. Connecting a datagram socket sends nothing. */
  private static InetAddress own(Store store) {

    try (DatagramSocket probe = new DatagramSocket()) {
      probe.connect(store.serverAddress());
      return probe.getLocalAddress();
    } catch (IOException e) {
      throw new ConfigException(
          "This node cannot find its own address ("
              + e.getMessage()
              + "). Set PATCHBAY_NODE_URL to where the other nodes reach it.");
    }
  }
}
