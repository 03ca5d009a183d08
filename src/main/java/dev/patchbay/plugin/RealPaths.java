package dev.patchbay.plugin;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Where a path really leads, also if its end does not exist yet. */
final class RealPaths {
  private static final int MAX_LINKS = 40;

  private RealPaths() {}

  /** Follows every link, a dangling one too, and takes each ".." from where the links led. */
  static Path of(Path path) throws IOException {
    return follow(path.toAbsolutePath(), MAX_LINKS);
  }

  static List<Path> ofEach(List<Path> paths) throws IOException {
    List<Path> real = new ArrayList<>();
    for (Path path : paths) {
      real.add(of(path));
    }
    return real;
  }

  /** Where the name itself lies, if it is that of a link. */
  static Path ofName(Path path) throws IOException {
    Path parent = path.getParent();
    Path name = parent == null ? path : of(parent).resolve(path.getFileName());
    return Files.isSymbolicLink(name) ? name : of(name);
  }

  private static Path follow(Path path, int linksLeft) throws IOException {
    Path real = Objects.requireNonNull(path.getRoot());
    for (int i = 0; i < path.getNameCount(); i++) {
      Path next = real.resolve(path.getName(i)).normalize();
      if (Files.isSymbolicLink(next)) {
        if (linksLeft == 0) {
          throw new FileSystemLoopException(path.toString());
        }
        Path target = real.resolve(Files.readSymbolicLink(next));
        boolean isLast = i + 1 == path.getNameCount();
        return follow(
            isLast ? target : target.resolve(path.subpath(i + 1, path.getNameCount())),
            linksLeft - 1);
      }
      real = Files.exists(next) ? next.toRealPath() : next;
    }
    return real;
  }

  /** Errs towards yes: some file systems ignore case and the form of accents. */
  static boolean mayBeWithin(Path path, Path folder) {
    return folded(path).startsWith(folded(folder));
  }

  private static Path folded(Path path) {
    String text = Normalizer.normalize(path.toString(), Normalizer.Form.NFKC);
    return Path.of(text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
  }
}
