package dev.patchbay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Checkout;
import dev.patchbay.testing.Child;
import dev.patchbay.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/**
 * The real launcher and build script around a tiny program and a stand-in for Maven, so that a
 * build takes a moment. The program prints the greeting that it was built with, its {@code probe}
 * property and its arguments, and then its greeting again for each line of stdin.
 */
final class StandInCheckout {
  private static final String PROGRAM =
      """
      package dev.patchbay.cli;
      import java.io.*;
      import java.nio.file.*;
      public class Rehearsal {
        public static void main(String[] args) throws Exception {
          Path lib = Path.of(System.getProperty("java.class.path")).resolveSibling("lib");
          System.out.println(Files.readString(lib.resolve("greeting")));
          System.out.println(System.getProperty("probe"));
          System.out.println(java.util.List.of(args));
          BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
          for (String line = in.readLine(); line != null; line = in.readLine()) {
            System.out.println(Files.readString(lib.resolve("greeting")) + " " + line);
          }
          System.exit(Files.exists(lib.resolve("failing")) ? 7 : 0);
        }
      }
      """;

  /** Like Maven, it talks on stdout and would read stdin if it could. */
  private static final String MAVEN =
      """
      #!/bin/sh
      echo build >>"$CHECKOUT/builds"
      echo "Maven is building"
      cat >/dev/null
      while [ -e "$CHECKOUT/paused" ]; do sleep 0.05; done
      [ ! -e src/main/broken ] || exit 1
      mkdir -p target/lib
      cp "$CHECKOUT/program.jar" target/patchbay.jar
      cp src/main/* target/lib/
      """;

  private final Sandbox sandbox;
  private final Path root;

  StandInCheckout(Sandbox sandbox, Path programJar) throws IOException {
    this.sandbox = sandbox;
    root = sandbox.newFolder().resolve("my checkout");
    for (String script : List.of("patchbay", "scripts/build.sh", "scripts/runtime.sh")) {
      writeScript(script, Files.readString(Checkout.ROOT.resolve(script)));
    }
    writeScript("bin/mvn", MAVEN);
    write(
        "jvm.options", Files.readString(Checkout.ROOT.resolve("jvm.options")) + "\n-Dprobe=file\n");
    write("pom.xml", "<project/>");
    write("src/main/greeting", "hello");
    write("builds", "");
    Files.copy(programJar, file("program.jar"));
  }

  static Path compileProgram(Path folder) {
    Path source = Sandbox.write(folder.resolve("Rehearsal.java"), PROGRAM);
    String classes = folder.resolve("classes").toString();
    Path jar = folder.resolve("program.jar");
    runTool("javac", "--release", "17", "-d", classes, source.toString());
    runTool("jar", "-cfe", jar.toString(), "dev.patchbay.cli.Rehearsal", "-C", classes, ".");
    return jar;
  }

  Path file(String name) {
    return root.resolve(name);
  }

  Path write(String name, String text) {
    return Sandbox.write(file(name), text);
  }

  Path writeScript(String name, String text) throws IOException {
    return Files.setPosixFilePermissions(
        write(name, text), PosixFilePermissions.fromString("rwx------"));
  }

  int builds() throws IOException {
    return Files.readAllLines(file("builds")).size();
  }

  /** Starts the launcher with more environment variables, as names and values in turn. */
  Child launch(String... variables) {
    ProcessBuilder launcher = command(file("patchbay").toString());
    for (int i = 0; i < variables.length; i += 2) {
      launcher.environment().put(variables[i], variables[i + 1]);
    }
    return sandbox.start(launcher);
  }

  ProcessBuilder command(String... command) {
    ProcessBuilder process = new ProcessBuilder(command).directory(root.getParent().toFile());
    Map<String, String> env = process.environment();
    env.put("CHECKOUT", root.toString());
    env.put("PATH", file("bin") + File.pathSeparator + env.get("PATH"));
    env.put("JAVA_HOME", System.getProperty("java.home"));
    env.remove("PATCHBAY_JAVA_OPTS");
    return process;
  }

  private static void runTool(String name, String... arguments) {
    int status = ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments);
    assertThat(status).as("the exit code of %s", name).isZero();
  }
}
