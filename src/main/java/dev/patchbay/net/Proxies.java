package dev.patchbay.net;

import dev.patchbay.config.ConfigException;
import io.netty.util.NetUtil;
import io.vertx.core.net.ProxyOptions;
import io.vertx.core.net.ProxyType;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The proxy variables, read the way curl reads them. Vert.x ignores them. */
record Proxies(Map<String, String> environment) {

  /** The proxy to go through, or null to connect directly. */
  @Nullable ProxyOptions choose(String host, int port, boolean tls) {
    String name = tls ? "https_proxy" : "http_proxy";
    String proxy = variable(name).isEmpty() ? variable("all_proxy") : variable(name);
    if (proxy.isEmpty()) {
      return null;
    }
    for (String exception : variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+", -1)) {
      if (matches(exception, host.toLowerCase(Locale.ROOT), port)) {
        return null;
      }
    }
    return parse(name, proxy.contains("://") ? proxy : "http://" + proxy);
  }

  private String variable(String name) {
    String upperCase = environment.getOrDefault(name.toUpperCase(Locale.ROOT), "");
    return environment.getOrDefault(name, upperCase).strip();
  }

  private static boolean matches(String exception, String host, int port) {
    if (exception.contains("/")) {
      return Subnet.contains(exception, NetUtil.createInetAddressFromIpAddressString(host));
    }
    String domain = exception.replaceFirst("^\\*?\\.", "").replaceAll("[\\[\\]]", "");
    return exception.equals("*")
        || ("." + host).endsWith("." + domain)
        || ("." + host + ":" + port).endsWith("." + domain);
  }

  private static ProxyOptions parse(String name, String proxy) {
    URI url;
    try {
      url = URI.create(proxy);
    } catch (IllegalArgumentException e) {
      throw malformed(name);
    }
    if (url.getHost() == null || !url.getScheme().matches("http|socks5h?")) {
      throw malformed(name);
    }
    boolean socks = url.getScheme().startsWith("socks");
    ProxyOptions options =
        new ProxyOptions()
            .setType(socks ? ProxyType.SOCKS5 : ProxyType.HTTP)
            .setHost(url.getHost())
            .setPort(url.getPort() >= 0 ? url.getPort() : socks ? 1080 : 80);
    if (url.getUserInfo() != null) {
      String[] credentials = url.getUserInfo().split(":", 2);
      options.setUsername(credentials[0]).setPassword(credentials.length > 1 ? credentials[1] : "");
    }
    return options;
  }

  private static ConfigException malformed(String name) {
    return new ConfigException(
        name.toUpperCase(Locale.ROOT)
            + " is not valid. Write http://HOST:PORT or socks5://HOST:PORT");
  }
}
