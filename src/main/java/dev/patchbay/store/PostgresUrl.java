package dev.patchbay.store;

import dev.patchbay.config.ConfigException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A URL as {@code psql} takes it. No message quotes it, since a password that was not escaped may
 * end up in any of its parts.
 */
final class PostgresUrl {
  private static final Pattern URL =
      Pattern.compile(
          "(?i)postgres(?:ql)?://(?:(?<user>[^:/]*)(?::(?<password>[^/]*))?@)?(?<hosts>[^/?@]*)"
              + "(?:/(?<dbname>[^/?@]*))?(?:\\?(?<parameters>\\w+=[^&]*(?:&\\w+=[^&]*)*+)?)?");
  private static final Pattern HOST =
      Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?");
  private static final String CONNECT_SECONDS = "10";

  /** The driver's names for the parameters that {@code psql} calls otherwise. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "application_name", "ApplicationName",
          "channel_binding", "channelBinding",
          "connect_timeout", "connectTimeout",
          "gssencmode", "gssEncMode",
          "sslnegotiation", "sslNegotiation");

  private record Host(String name, int port) {}

  private final List<Host> hosts;
  private final String database;
  private final Map<String, String> properties;

  private PostgresUrl(List<Host> hosts, String database, Map<String, String> properties) {
    this.hosts = hosts;
    this.database = database;
    this.properties = properties;
  }

  static PostgresUrl parse(String text) {
    Matcher url = URL.matcher(text.strip());
    if (!url.matches() || hasStrayAt(url)) {
      throw malformed();
    }
    Map<String, String> given = new HashMap<>();
    for (String part : List.of("user", "password", "dbname")) {
      given.put(part, decode(Objects.toString(url.group(part), "")));
    }
    for (String parameter : Objects.toString(url.group("parameters"), "").split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      given.put(RENAMED.getOrDefault(pair[0], pair[0]), decode(pair[pair.length - 1]));
    }
    given.values().removeIf(String::isEmpty);
    given.putIfAbsent("user", System.getProperty("user.name"));
    String names = Objects.requireNonNullElse(given.remove("host"), url.group("hosts"));
    String port = Objects.requireNonNullElse(given.remove("port"), "5432");
    String database = Objects.requireNonNullElse(given.remove("dbname"), given.get("user"));
    List<Host> hosts =
        Stream.of((names.isEmpty() ? "localhost" : names).split(",", -1))
            .map(host -> host(host.matches(".*:\\d+") ? host : host + ":" + port))
            .toList();
    return new PostgresUrl(hosts, database, forDriver(given, hosts.size()));
  }

  /** A slash in a password makes the rest of it look like a database's name, and parameters. */
  private static boolean hasStrayAt(Matcher url) {
    return Objects.toString(url.group("parameters"), "").matches("(?s).*@[^&]*/.*");
  }

  private static Host host(String text) {
    Matcher host = HOST.matcher(text);
    int port = host.matches() ? Integer.parseInt(host.group(2)) : 0;
    if (port < 1 || port > 65_535) {
      throw malformed();
    }
    return new Host(host.group(1), port);
  }

  private static Map<String, String> forDriver(Map<String, String> given, int hosts) {
    if (given.remove("target_session_attrs") != null || hosts > 1) {
      // A node writes, so no other kind of server is of use to it.
      given.putIfAbsent("targetServerType", "primary");
    }
    if (given.remove("sslrootcert", "system")) {
      given.put("sslfactory", "org.postgresql.ssl.DefaultJavaSSLFactory");
      given.putIfAbsent("sslmode", "verify-full");
    }
    given.putIfAbsent("ApplicationName", "patchbay");
    given.putIfAbsent("connectTimeout", CONNECT_SECONDS);
    if (!given.getOrDefault("connectTimeout", "").matches("\\d{1,5}")) {
      throw new ConfigException("Give connect_timeout as a whole number of seconds.");
    }
    // For the login, unlike loginTimeout, this counts only the server's time and not this JVM's.
    given.putIfAbsent("socketTimeout", given.get("connectTimeout"));
    given.putIfAbsent("tcpKeepAlive", "true");
    given.putIfAbsent("reWriteBatchedInserts", "true");
    // The details of an error quote the values of rows.
    given.putIfAbsent("logServerErrorDetail", "false");
    for (String name : given.keySet()) {
      if (PGProperty.forName(name) == null) {
        throw new ConfigException(
            "There is no parameter '" + name + "'. Leave it out, or see docs/store.md.");
      }
    }
    return Map.copyOf(given);
  }

  /** A plus sign is itself, and no space. */
  private static String decode(String part) {
    try {
      return URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  private static ConfigException malformed() {
    return new ConfigException(
        "It is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE."
            + " In a password, write / as %2F and % as %25.");
  }

  InetSocketAddress firstAddress() {
    return new InetSocketAddress(hosts.get(0).name, hosts.get(0).port);
  }

  PGSimpleDataSource newSource() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setServerNames(hosts.stream().map(Host::name).toArray(String[]::new));
    source.setPortNumbers(hosts.stream().mapToInt(Host::port).toArray());
    source.setDatabaseName(database);
    properties.forEach((name, value) -> source.setProperty(PGProperty.forName(name), value));
    return source;
  }

  /** Without the user, the password and the parameters. */
  @Override
  public String toString() {
    return hosts.stream()
        .map(host -> host.name + ":" + host.port)
        .collect(Collectors.joining(",", "postgresql://", "/" + database));
  }
}
