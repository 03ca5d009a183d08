package dev.patchbay.config;

import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values in a server's entry that may be credentials. All text that comes from that server or
 * its transport passes through {@link #redact} before it is logged or put in an error.
 */
public record Secrets(List<String> values) {
  /** Anything shorter is a setting, such as a port or "true", and would blot out ordinary text. */
  private static final int SHORTEST = 6;

  private static final Set<String> PLAIN_VARIABLES = Set.of("PATH", "HOME", "LANG", "TMPDIR");

  private static final String FLAG_OR_PACKAGE =
      "--[\\w-]+|-[a-z-]+|-\\w|(mcp-server-[a-z-]+|[a-z-]+-mcp(-server)?)(@[\\w.]+)?";

  /** Long, or of middling length with letters and digits mixed. */
  private static final String KEY_IN_PATH = ".{16,}|(?=.*\\d)(?=.*[A-Za-z]).{8,}";

  /** Catches the password of any URL, such as that of a proxy which the child inherited. */
  private static final Pattern URL_PASSWORD = Pattern.compile("(://[^/:@\\s]*+:)[^/@\\s]++@");

  /** Catches a token from a sign-in, which no entry has. */
  private static final Pattern BEARER_TOKEN = Pattern.compile("(Bearer )[\\w.~+/=-]{12,}+");

  static Secrets of(Target target, Collection<String> expandedVariables) {
    List<String> found = new ArrayList<>(expandedVariables);
    if (target instanceof Target.Command command) {
      command.args().stream().filter(arg -> !arg.matches(FLAG_OR_PACKAGE)).forEach(found::add);
      command
          .env()
          .forEach((name, value) -> found.add(PLAIN_VARIABLES.contains(name) ? "" : value));
    } else if (target instanceof Target.Remote remote) {
      found.addAll(remote.headers().values());
      found.add(Objects.toString(remote.signIn().clientSecret(), ""));
      URI url = remote.url();
      Stream.of(url.getUserInfo(), url.getRawUserInfo(), url.getQuery(), url.getRawQuery())
          .forEach(part -> found.add(part == null ? "" : part));
      // Some hosts put the key in the path.
      Stream.of(url.getRawPath().split("/", -1))
          .filter(segment -> segment.matches(KEY_IN_PATH))
          .forEach(found::add);
    }
    return new Secrets(
        found.stream()
            .filter(value -> !namesProgramOrFile(value))
            .flatMap(Secrets::withParts)
            .filter(value -> value.length() >= SHORTEST)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList());
  }

  /** Errors about these are the most useful ones, and they are no secret. */
  private static boolean namesProgramOrFile(String value) {
    return value.matches("@[\\w.-]+/[\\w.@-]+|[\\w./ ~@-]+\\.(m?js|cjs|ts|py|jar|sh|json)")
        || new File(value).exists();
  }

  /** A server may print only the token of "Bearer token", "--key=token" or "user:token@host". */
  private static Stream<String> withParts(String value) {
    Stream<String> parts = Stream.of(value.split("[\\s&?;,\"]+", -1));
    return Stream.concat(
        Stream.of(value),
        parts
            .filter(part -> !part.matches("(?i)bearer|basic|token"))
            .map(part -> part.replaceFirst("^[^=]*=(?=[^=])", ""))
            .flatMap(part -> Stream.of(part, part.replaceFirst("^.*:([^:@]+)(@.*)?$", "$1"))));
  }

  /** Values that no entry holds, such as a token. */
  public static Secrets ofValues(Collection<String> values) {
    return new Secrets(
        values.stream()
            .flatMap(Secrets::withParts)
            .filter(value -> value.length() >= SHORTEST)
            .toList());
  }

  public String redact(String text) {
    String clean = text;
    for (String value : values) {
      clean = clean.replace(value, "[redacted]");
    }
    return URL_PASSWORD
        .matcher(BEARER_TOKEN.matcher(clean).replaceAll("$1[redacted]"))
        .replaceAll("$1[redacted]@");
  }

  @Override
  public String toString() {
    return "[redacted]";
  }
}
