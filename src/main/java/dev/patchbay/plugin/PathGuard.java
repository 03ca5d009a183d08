package dev.patchbay.plugin;

import dev.patchbay.config.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Decides which files one tool may use. Each method gives the real path to work on, or refuses
 * before anything tells whether the file exists.
 *
 * @param folder the config file's
 */
record PathGuard(
    Path folder, List<Path> roots, boolean hidesDotFiles, boolean readonly, OwnFiles own) {
  private static final String KEY = "allowedPaths";

  static PathGuard of(Options options, Path folder, OwnFiles own) {
    options.only(KEY, "readonly");
    if (options.texts(KEY).stream().anyMatch(String::isBlank)) {
      throw options.error(KEY, "\"" + KEY + "\" has an empty entry. Remove it.");
    }
    List<Path> roots = options.has(KEY) ? options.paths(KEY, folder) : List.of(folder);
    return new PathGuard(folder, roots, !options.has(KEY), options.flag("readonly", false), own);
  }

  Path toRead(String path) throws IOException {
    return visible(RealPaths.of(folder.resolve(path)), path);
  }

  Path toWrite(String path) throws IOException {
    return changeable(toRead(path), path);
  }

  /** For a link this is the link, and not what it leads to. */
  Path toDelete(String path) throws IOException {
    Path name = changeable(visible(RealPaths.ofName(folder.resolve(path)), path), path);
    if (Files.isSymbolicLink(name)) {
      Path target = RealPaths.of(name);
      if (own.isCode(target) || own.liesIn(target)) {
        throw new Refusal("'" + path + "' is not allowed: it leads to Patchbay's own files.");
      }
    }
    return name;
  }

  /** Which entries a listing may show, of a folder that may be read. */
  Predicate<Path> shown() throws IOException {
    List<Path> realRoots = RealPaths.ofEach(roots);
    SecretFiles secret = SecretFiles.of(own);
    return entry ->
        rootOf(entry, realRoots).filter(root -> !secret.contains(entry, root)).isPresent();
  }

  private Path visible(Path real, String path) throws IOException {
    Optional<Path> root = rootOf(real, RealPaths.ofEach(roots));
    if (root.isEmpty()) {
      throw new Refusal(
          "'"
              + path
              + "' is not allowed: it is outside \"allowedPaths\", which is "
              + roots
              + (hidesDotFiles ? " without its dot-files." : "."));
    }
    if (SecretFiles.of(own).contains(real, root.get())) {
      throw new Refusal(
          "'"
              + path
              + "' is not allowed: it may hold Patchbay's own keys or data. Name another folder"
              + " in \"allowedPaths\".");
    }
    return real;
  }

  private Path changeable(Path real, String path) throws IOException {
    if (readonly) {
      throw new Refusal("'" + path + "' cannot be changed: this tool is \"readonly\".");
    }
    if (own.isCode(real)) {
      throw new Refusal(
          "'" + path + "' is not allowed: it is Patchbay's config, or code that Patchbay runs.");
    }
    return real;
  }

  /** The innermost allowed path that holds the file. */
  private Optional<Path> rootOf(Path real, List<Path> realRoots) {
    return realRoots.stream()
        .filter(real::startsWith)
        .max(Comparator.comparingInt(Path::getNameCount))
        .filter(root -> !hidesDotFiles || !isDotted(real, root));
  }

  private static boolean isDotted(Path real, Path root) {
    return IntStream.range(root.getNameCount(), real.getNameCount())
        .anyMatch(i -> real.getName(i).toString().startsWith("."));
  }
}
