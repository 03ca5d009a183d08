package dev.patchbay.upstream;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server's {@code WWW-Authenticate}, which may be empty. */
public record Challenge(String header) {
  public static final Challenge NONE = new Challenge("");

  /** Null unless the response says that other credentials might do. */
  public static @Nullable Challenge of(int status, @Nullable String header) {
    Challenge challenge = new Challenge(Objects.requireNonNullElse(header, ""));
    return status == 401 || (status == 403 && challenge.wantsMoreScope()) ? challenge : null;
  }

  public boolean wantsMoreScope() {
    return parameter("error").filter("insufficient_scope"::equals).isPresent();
  }

  /** Goes through the parameters in turn, so that the text of one is never taken for another. */
  public Optional<String> parameter(String name) {
    return Pattern.compile("([\\w-]++)\\s*+=\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s,]*+))")
        .matcher(header)
        .results()
        .filter(parameter -> parameter.group(1).equalsIgnoreCase(name))
        .map(
            parameter ->
                parameter.group(2) != null
                    ? parameter.group(2).replaceAll("\\\\(.)", "$1")
                    : parameter.group(3))
        .findFirst();
  }
}
