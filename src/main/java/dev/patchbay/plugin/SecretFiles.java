package dev.patchbay.plugin;

import static dev.patchbay.plugin.RealPaths.mayBeWithin;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where Patchbay's keys and data really are at one moment.
 *
 * @param identities of the env files and the files in the home, by which any link to one is known
 */
record SecretFiles(Path config, List<Path> envFiles, Path home, Set<Object> identities) {
  /** A process's environment and memory, Patchbay's own among them. */
  private static final Pattern PROCESS = Pattern.compile("(?s)/proc/\\d+(/.*)?");

  static SecretFiles of(OwnFiles own) throws IOException {
    Path home = RealPaths.of(own.home());
    try (Stream<Path> inHome = Files.isDirectory(home) ? Files.list(home) : Stream.empty()) {
      Set<Object> identities =
          Stream.concat(own.envFiles().stream(), inHome.filter(Files::isRegularFile))
              .map(SecretFiles::identity)
              .collect(toCollection(HashSet::new));
      identities.remove(identity(own.config()));
      return new SecretFiles(
          RealPaths.of(own.config()), RealPaths.ofEach(own.envFiles()), home, identities);
    }
  }

  /**
   * Whether the file is one of them.
   *
   * @param root the allowed path that the file lies in. A folder below the home that the operator
   *     named is the operator's.
   */
  boolean contains(Path real, Path root) {
    boolean inNamedFolder = root.startsWith(home) && !root.equals(home) && Files.isDirectory(root);
    return (mayBeWithin(real, home) && !inNamedFolder && !real.equals(config))
        || envFiles.stream().anyMatch(envFile -> mayBeWithin(real, envFile))
        || PROCESS.matcher(real.toString()).matches()
        || identities.contains(identity(real));
  }

  private static Object identity(Path file) {
    try {
      Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
      return Objects.requireNonNullElse(key, file);
    } catch (IOException missing) {
      return file;
    }
  }
}
