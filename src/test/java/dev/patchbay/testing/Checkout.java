package dev.patchbay.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Where the project's files and tools are. Tests run in the root of the checkout. */
public final class Checkout {
  public static final Path ROOT = Path.of("").toAbsolutePath();
  public static final Path LAUNCHER = ROOT.resolve("patchbay");
  public static final Path NODE_PROJECT = ROOT.resolve("src/test/node");

  private Checkout() {}

  /** The full path of a program on PATH. */
  public static String program(String name) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not on PATH. Run the tests by ./check."))
        .toString();
  }
}
