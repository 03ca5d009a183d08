package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The hardware and versions, without which a figure means nothing. */
final class Machine {
  private Machine() {}

  static String describe(Set<Contender> contenders) throws IOException {
    Table table = new Table("Hardware and versions", List.of("part", "measured with"));
    int cores = Runtime.getRuntime().availableProcessors();
    long kilobytes = Long.parseLong(field("/proc/meminfo", "MemTotal").replaceAll("\\D", ""));
    table.row(List.of("processor", field("/proc/cpuinfo", "model name") + ", " + cores + " cores"));
    table.row(List.of("memory", Math.round(kilobytes / (1024.0 * 1024)) + " GB"));
    table.row(List.of("system", properties("os.name", "os.version")));
    table.row(List.of("Java", properties("java.vm.name", "java.version")));
    for (Contender contender : contenders) {
      table.row(List.of(contender, contender.version()));
    }
    String javaOptions = System.getenv("PATCHBAY_JAVA_OPTS");
    if (javaOptions != null) {
      table.row(List.of("`PATCHBAY_JAVA_OPTS`", "`" + javaOptions + "`"));
    }
    return table.toString().stripTrailing();
  }

  private static String properties(String name, String version) {
    return System.getProperty(name) + " " + System.getProperty(version);
  }

  private static String field(String file, String name) throws IOException {
    return Files.readAllLines(Path.of(file)).stream()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse("unknown");
  }
}
