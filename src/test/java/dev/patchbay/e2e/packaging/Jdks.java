package dev.patchbay.e2e.packaging;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JDKs, 17 or newer, in the usual places. The one that runs the tests is always among them. */
public final class Jdks {
  public static final Path CURRENT = Path.of(System.getProperty("java.home"));

  private static final Pattern MAJOR = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d+)");
  private static final NavigableMap<Integer, Path> BY_VERSION = find();

  private Jdks() {}

  public static Path newest() {
    return BY_VERSION.lastEntry().getValue();
  }

  static Stream<Path> oldestAndNewest() {
    return Stream.of(BY_VERSION.ceilingEntry(17).getValue(), newest()).distinct();
  }

  private static NavigableMap<Integer, Path> find() {
    String home = System.getProperty("user.home");
    NavigableMap<Integer, Path> jdks = new TreeMap<>();
    Stream.of(
            "/usr/lib/jvm",
            "/Library/Java/JavaVirtualMachines",
            home + "/.sdkman/candidates/java",
            home + "/.jdks")
        .map(folder -> new File(folder).listFiles())
        .filter(Objects::nonNull)
        .flatMap(Stream::of)
        .flatMap(folder -> Stream.of(folder.toPath(), folder.toPath().resolve("Contents/Home")))
        .filter(jdk -> Files.exists(jdk.resolve("bin/javac")))
        .filter(jdk -> Files.exists(jdk.resolve("release")))
        .forEach(jdk -> jdks.put(major(jdk), jdk));
    jdks.put(Runtime.version().feature(), CURRENT);
    return jdks;
  }

  private static int major(Path jdk) {
    try {
      Matcher version = MAJOR.matcher(Files.readString(jdk.resolve("release")));
      return version.find() ? Integer.parseInt(version.group(1)) : 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
