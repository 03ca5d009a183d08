package dev.patchbay.registry;

import dev.patchbay.config.Words;
import dev.patchbay.protocol.Fields;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The program that fetches and runs one type of package. */
enum Runner {
  NPM("npx -y", "-y --yes", "-q --quiet", ""),
  PYPI("uvx", "", "-q --quiet --isolated", "--python"),
  OCI(
      "docker run -i --rm",
      "run -i --interactive --rm -t --tty -it",
      "--init --read-only",
      "-e --env -v --volume --mount --tmpfs --network -p --publish --add-host -w --workdir -u"
          + " --user --name --platform -m --memory --cpus --cap-drop");

  private static final String NPM_NAME = "(@[a-z0-9][\\w.-]*/)?[A-Za-z0-9][\\w.-]*";
  private static final String NPM_VERSION = "\\d+\\.\\d+\\.\\d+(-[\\w.-]+)?(\\+[\\w.-]+)?";
  private static final String PYPI_NAME = "[A-Za-z0-9][\\w.-]*";
  private static final String PYPI_VERSION =
      "(\\d+!)?\\d+(\\.\\d+){0,9}([._-]?(a|b|rc|alpha|beta|post|dev)[._-]?\\d*){0,3}(\\+[\\w.]+)?";

  /** The runners take such a name for a local file. */
  private static final String ARCHIVE = "(?i).*\\.(tgz|tar|gz|bz2|xz|zst|zip|whl)";

  private static final String IMAGE = "([a-z0-9][a-z0-9.-]*:\\d+/)?[a-z0-9][a-z0-9._/-]*";
  private static final String IMAGE_PIN =
      "(:[\\w.-]+)?@sha256:[0-9a-f]{64}|:(?!latest$)\\w[\\w.-]*";

  private final String command;
  private final String implied;
  private final String flags;
  private final String options;

  /**
   * Each is a list of words.
   *
   * @param implied runtime arguments that the command has already, or that would break stdio
   * @param flags those that an entry may add
   * @param options those that it may add with a value
   */
  Runner(String command, String implied, String flags, String options) {
    this.command = command;
    this.implied = implied;
    this.flags = flags;
    this.options = options;
  }

  static Optional<Runner> of(String registryType) {
    return Stream.of(values()).filter(each -> each.name().equalsIgnoreCase(registryType)).findAny();
  }

  List<String> command() {
    return Words.split(command);
  }

  boolean implies(String word) {
    return Words.split(implied).contains(word);
  }

  boolean allowsFlag(String word) {
    return Words.split(flags).contains(word);
  }

  boolean allowsOption(String word) {
    return Words.split(options).contains(word);
  }

  /** The word that names one version of one package; none if it could mean anything else. */
  Optional<String> reference(Fields listed) {
    String name = Listing.text(listed, "identifier");
    String version = Listing.text(listed, "version");
    if (this == OCI) {
      return image(name, version, Listing.text(listed, "registryBaseUrl"));
    }
    boolean exact =
        name.matches(this == NPM ? NPM_NAME : PYPI_NAME)
            && version.matches(this == NPM ? NPM_VERSION : PYPI_VERSION)
            && !name.matches(ARCHIVE)
            && !version.matches(ARCHIVE);
    return exact ? Optional.of(name + "@" + version) : Optional.empty();
  }

  /** Older entries have the host and the tag in keys of their own. */
  private static Optional<String> image(String name, String version, String baseUrl) {
    String host = baseUrl.replaceAll("^https?://|/$", "");
    boolean hasHost = name.matches("([^/]*[.:][^/]*|localhost)/.*");
    String image =
        (hasHost || host.isEmpty() ? "" : host + "/")
            + name
            + (name.matches(IMAGE) ? ":" + version : "");
    return Optional.of(image).filter(whole -> whole.matches(IMAGE + "(" + IMAGE_PIN + ")"));
  }
}
