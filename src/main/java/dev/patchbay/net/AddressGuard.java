package dev.patchbay.net;

import dev.patchbay.config.ConfigException;
import dev.patchbay.config.Glob;
import dev.patchbay.config.Reach;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Keeps a URL that the operator did not write away from this machine and its networks. */
final class AddressGuard {
  /** The IANA special-purpose ranges that are not globally reachable, and multicast. */
  private static final List<String> NOT_PUBLIC =
      List.of(
          "0.0.0.0/8",
          "10.0.0.0/8",
          "100.64.0.0/10",
          "127.0.0.0/8",
          "168.63.129.16", // Azure's address for a machine's own host
          "169.254.0.0/16",
          "172.16.0.0/12",
          "192.0.0.0/24",
          "192.0.2.0/24",
          "192.88.99.0/24",
          "192.168.0.0/16",
          "198.18.0.0/15",
          "198.51.100.0/24",
          "203.0.113.0/24",
          "224.0.0.0/3",
          "2001::/23",
          "2001:db8::/32",
          "2002::/16",
          "3fff::/20");

  private static final String GLOBAL_IPV6 = "2000::/3";

  /** Its last four bytes are the IPv4 address that a packet ends up at. */
  private static final String NAT64 = "64:ff9b::/96";

  /** SSH, Telnet, mail and databases. */
  private static final Set<Integer> SERVICE_PORTS =
      Set.of(
          22, 23, 25, 110, 143, 465, 587, 993, 995, 1433, 1521, 3306, 5432, 5984, 6379, 9042, 9200,
          11211, 27017);

  private AddressGuard() {}

  /** Checks the very addresses that will be connected to, so a name cannot change in between. */
  static void check(Reach reach, String host, int port, List<InetAddress> addresses)
      throws UnknownHostException {
    for (InetAddress address : addresses) {
      if (isAllowed(reach, host, address)) {
        continue;
      }
      if (!isPublic(address)) {
        throw refusal(host, "it is not a public address");
      }
      if (SERVICE_PORTS.contains(port)) {
        throw refusal(host, "port " + port + " belongs to SSH, mail or a database");
      }
    }
  }

  /** Whether the host needs no look at its addresses. */
  static boolean isAllowedByName(Reach reach, String host) {
    String name = host.toLowerCase(Locale.ROOT);
    return reach.anywhere()
        || reach.allowedHosts().stream()
            .anyMatch(allowed -> Glob.of(allowed.toLowerCase(Locale.ROOT)).matches(name));
  }

  private static boolean isAllowed(Reach reach, String host, InetAddress address) {
    return isAllowedByName(reach, host)
        || reach.allowedHosts().stream().anyMatch(range -> Subnet.contains(range, address));
  }

  private static boolean isPublic(InetAddress address) throws UnknownHostException {
    if (Subnet.contains(NAT64, address)) {
      return isPublic(InetAddress.getByAddress(Arrays.copyOfRange(address.getAddress(), 12, 16)));
    }
    return (address instanceof Inet4Address || Subnet.contains(GLOBAL_IPV6, address))
        && NOT_PUBLIC.stream().noneMatch(range -> Subnet.contains(range, address));
  }

  private static ConfigException refusal(String host, String reason) {
    return new ConfigException(
        host
            + " is refused, as "
            + reason
            + ". To allow it, add to the config: \"allowHosts\": [\""
            + host
            + "\"]");
  }
}
