package dev.patchbay.cluster;

import dev.patchbay.config.ConfigException;
import dev.patchbay.store.Store;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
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

  /** The one from which it reaches the database, unless that sees a proxy's. */
  private static InetAddress own(Store store) {
    List<String> seen =
        store.query("SELECT COALESCE(host(inet_client_addr()), '')", row -> row.getString(1));
    InetAddress address = NetUtil.createInetAddressFromIpAddressString(seen.get(0));
    try {
      return address != null && NetworkInterface.getByInetAddress(address) != null
          ? address
          : InetAddress.getLocalHost();
    } catch (IOException e) {
      throw new ConfigException(
          "This node cannot find its own address ("
              + e.getMessage()
              + "). Set PATCHBAY_NODE_URL to where the other nodes reach it.");
    }
  }
}
