package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * {@code Empty}, with all that Patchbay has: its JVM flags, a class-data archive, unpacked SQLite.
 */
record EmptyProgram(Path folder) {
  static EmptyProgram build() throws IOException {
    EmptyProgram program = new EmptyProgram(Scratch.folder());
    Path classes = Patchbay.compileAgainst("bench/src/dev/patchbay/empty/Empty.java");
    Child.output(Child.jdkTool("jar"), "cf", program.file("empty.jar"), "-C", "" + classes, ".");
    String list = program.file("classes.txt");
    Child.output(
        program.java(
            List.of("-XX:DumpLoadedClassList=" + list), "--servers", program.file("x.db")));
    Child.output(
        program.java(
            List.of("-Xshare:dump", "-XX:SharedClassListFile=" + list, program.archive())));
    return program;
  }

  ProcessBuilder command(String... arguments) throws IOException {
    return java(List.of(archive()), arguments);
  }

  private ProcessBuilder java(List<String> flags, String... arguments) throws IOException {
    Path jar = Patchbay.jar();
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    ProcessBuilder java =
        new ProcessBuilder(
            Child.jdkTool("java"),
            "@jvm.options",
            "-Dorg.sqlite.lib.path="
                + jar.resolveSibling("lib/org/sqlite/native/Linux/" + processor),
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
            "-cp",
            file("empty.jar") + ":" + jar);
    java.command().addAll(flags);
    java.command().add("dev.patchbay.empty.Empty");
    java.command().addAll(List.of(arguments));
    return java;
  }

  private String archive() {
    return "-XX:SharedArchiveFile=" + file("classes.jsa");
  }

  private String file(String name) {
    return folder.resolve(name).toString();
  }
}
