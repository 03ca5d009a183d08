package dev.patchbay.plugin;

import dev.patchbay.config.Options;
import io.netty.util.NetUtil;
import java.net.IDN;
import java.net.URI;
import java.util.List;
import java.util.Locale;

/**
 * Which hosts may be asked: each domain with its subdomains, or with "*." before it only those.
 *
 * @param open whether there is no list, which leaves only the address guard
 */
record DomainList(boolean open, List<String> domains) {
  private static final String KEY = "allowedDomains";
  private static final String WILDCARD = "*.";

  static DomainList of(Options options) {
    return new DomainList(
        !options.has(KEY), options.texts(KEY).stream().map(text -> entry(text, options)).toList());
  }

  /** Spelt as the host of a URL is. */
  private static String entry(String text, Options options) {
    String domain = plain(text);
    if (NetUtil.isValidIpV6Address(domain)) {
      return domain.startsWith("[") ? domain : "[" + domain + "]";
    }
    if (!domain.matches("(?U)(\\*\\.)?[\\w-]+(\\.[\\w-]+)*")) {
      throw options.error(
          KEY,
          "\"" + KEY + "\" takes hosts, such as example.com. Remove any scheme, port or path.");
    }
    return IDN.toASCII(domain);
  }

  private static String plain(String host) {
    return host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
  }

  /** The operator wrote these, so they may be private. Whoever owns a subdomain did not. */
  List<String> namedHosts() {
    return domains.stream().filter(domain -> !domain.startsWith(WILDCARD)).toList();
  }

  void check(URI url) {
    String host = plain(url.getHost());
    if (!open && domains.stream().noneMatch(domain -> covers(domain, host))) {
      throw new Refusal(host + " is not allowed. \"" + KEY + "\" has " + domains + ".");
    }
  }

  private static boolean covers(String domain, String host) {
    return host.equals(domain) || host.endsWith("." + domain.replace(WILDCARD, ""));
  }
}
