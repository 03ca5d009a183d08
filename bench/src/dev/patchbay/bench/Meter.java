package dev.patchbay.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads what a gateway and its workers use from the kernel. Its servers never count. */
final class Meter {
  private final List<ProcessHandle> processes;

  Meter(ProcessHandle gateway) {
    this(gateway, true);
  }

  Meter(ProcessHandle gateway, boolean withWorkers) {
    Stream<ProcessHandle> workers =
        gateway.descendants().filter(child -> withWorkers && !Mock.isMock(child));
    processes = Stream.concat(Stream.of(gateway), workers).toList();
  }

  /** User and system time, over all threads. */
  Duration cpu() {
    return processes.stream()
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus);
  }

  /**
   * The nanoseconds that each live thread has run. The JVM's compilers are left out, since in a
   * short run they can take more than the work does.
   */
  Map<Path, Long> nanosByThread() throws IOException {
    Map<Path, Long> nanos = new HashMap<>();
    for (ProcessHandle process : processes) {
      try (Stream<Path> threads = Files.list(proc(process, "task"))) {
        for (Path thread : threads.toList()) {
          try {
            if (!Files.readString(thread.resolve("comm")).contains("CompilerThre")) {
              String times = Files.readString(thread.resolve("schedstat"));
              nanos.put(thread, Long.valueOf(times.split(" ", 2)[0]));
            }
          } catch (IOException ended) {
            // A thread that has just ended no longer counts.
          }
        }
      }
    }
    return nanos;
  }

  double cpuMillisSince(Map<Path, Long> before) throws IOException {
    return nanosByThread().entrySet().stream()
            .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
            .sum()
        / 1e6;
  }

  double rssMegabytes() throws IOException {
    return status("VmRSS:") / 1024.0;
  }

  void resetPeakRss() throws IOException {
    for (ProcessHandle process : processes) {
      Files.writeString(proc(process, "clear_refs"), "5");
    }
  }

  /** The highest since the processes started, or since it was reset. */
  double peakRssMegabytes() throws IOException {
    return status("VmHWM:") / 1024.0;
  }

  long threads() throws IOException {
    return status("Threads:");
  }

  long descriptors() throws IOException {
    try (Stream<Path> open = Files.list(proc(processes.get(0), "fd"))) {
      return open.count();
    }
  }

  /** For a JVM: the size of the objects that survive a full collection. */
  double liveHeapMegabytes() throws IOException {
    String pid = Long.toString(processes.get(0).pid());
    String histogram = Child.output(Child.jdkTool("jcmd"), pid, "GC.class_histogram");
    String totalBytes = histogram.substring(histogram.lastIndexOf(' ') + 1);
    return Long.parseLong(totalBytes) / (1024.0 * 1024);
  }

  private long status(String field) throws IOException {
    long sum = 0;
    for (ProcessHandle process : processes) {
      for (String line : statusLines(process)) {
        if (line.startsWith(field)) {
          sum += Long.parseLong(line.replaceAll("\\D", ""));
        }
      }
    }
    return sum;
  }

  private static List<String> statusLines(ProcessHandle process) throws IOException {
    try {
      return Files.readAllLines(proc(process, "status"));
    } catch (IOException e) {
      if (process.isAlive()) {
        throw e;
      }
      return List.of();
    }
  }

  private static Path proc(ProcessHandle process, String entry) {
    return Path.of("/proc", Long.toString(process.pid()), entry);
  }
}
