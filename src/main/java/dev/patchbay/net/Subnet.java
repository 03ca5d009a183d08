package dev.patchbay.net;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Ranges of addresses in CIDR notation. */
final class Subnet {
  private Subnet() {}

  /** A bare address is a range of one. What is no range holds nothing. */
  static boolean contains(String range, @Nullable InetAddress address) {
    String[] parts = range.split("/", 2);
    InetAddress network = NetUtil.createInetAddressFromIpAddressString(parts[0]);
    if (address == null || network == null || address.getClass() != network.getClass()) {
      return false;
    }
    try {
      return parts.length == 1
          ? network.equals(address)
          : new IpSubnetFilterRule(network, Integer.parseInt(parts[1]), IpFilterRuleType.ACCEPT)
              .matches(new InetSocketAddress(address, 0));
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
