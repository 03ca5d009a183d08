package dev.patchbay.library;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Loads Tika from {@code lib/parsers}. The JVM opens every jar of the class path as it starts, and
 * these would cost each start some 20 ms and 4 MB.
 */
final class ExtractorLoader extends URLClassLoader {
  private static final String PACKAGE = "dev.patchbay.library.tika.";

  static final Extractor EXTRACTOR = load();

  private ExtractorLoader(URL[] jars) {
    super(jars, Extractor.class.getClassLoader());
  }

  private static Extractor load() {
    try {
      return new ExtractorLoader(jars())
          .loadClass(PACKAGE + "TikaExtractor")
          .asSubclass(Extractor.class)
          .getConstructor()
          .newInstance();
    } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
      throw new IllegalStateException("The parsers in lib/parsers cannot be loaded", e);
    }
  }

  private static URL[] jars() throws IOException, URISyntaxException {
    Path own = Path.of(Extractor.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path folder = own.resolveSibling("lib").resolve("parsers");
    List<URL> jars = new ArrayList<>();
    // Under Maven there is no such folder, and they are on the class path.
    if (Files.isDirectory(folder)) {
      try (Stream<Path> files = Files.list(folder)) {
        for (Path jar : files.sorted().toList()) {
          jars.add(jar.toUri().toURL());
        }
      }
    }
    return jars.toArray(URL[]::new);
  }

  /** Patchbay's classes that use Tika are defined here, where they can see it. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    if (!name.startsWith(PACKAGE) || findLoadedClass(name) != null) {
      return super.loadClass(name, resolve);
    }
    try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
      byte[] code = Objects.requireNonNull(in, name).readAllBytes();
      return defineClass(name, code, 0, code.length);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
