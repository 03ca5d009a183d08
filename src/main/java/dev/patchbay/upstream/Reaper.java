package dev.patchbay.upstream;

import dev.patchbay.io.Futures;
import dev.patchbay.io.Resources;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Sees to it that no child or grandchild is left behind. Each child leads a process group of its
 * own, and a small shell script ends the groups: when told to, and when the gateway's death closes
 * its input. Where there is no shell, a child's tree is ended from here.
 */
final class Reaper {
  private static final String SHELL = "/bin/sh";
  private static final String MARK = "PATCHBAY_CHILD";
  private static final long LAST_WAIT_MILLIS = 3000;

  /** Either one replaces itself with the command, and passes its arguments on untouched. */
  private static final List<String> AS_GROUP_LEADER =
      Stream.of(
              List.of("/usr/bin/setsid"),
              List.of("/bin/setsid"),
              List.of("/usr/bin/perl", "-e", "setpgrp; exec { $ARGV[0] } @ARGV or die $!", "--"))
          .filter(wrapper -> new File(wrapper.get(0)).canExecute() && new File(SHELL).canExecute())
          .findFirst()
          .orElse(List.of());

  private final Context loop;
  private final String gatewayMark = Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";
  private final Set<Long> watched = new HashSet<>();
  private int children;
  private @Nullable Process script;

  Reaper(Context loop) {
    this.loop = loop;
  }

  /** Makes the child one that can be found again. Runs off the event loop, before the start. */
  synchronized String adopt(ProcessBuilder child) throws IOException {
    String mark = gatewayMark + ++children + "-";
    if (!AS_GROUP_LEADER.isEmpty()) {
      if (script == null || !script.isAlive()) {
        script = startScript();
        watched.forEach(group -> tell("watch " + group));
      }
      child.command(Stream.concat(AS_GROUP_LEADER.stream(), child.command().stream()).toList());
      child.environment().put(MARK, mark);
    }
    return mark;
  }

  private Process startScript() throws IOException {
    String source = Resources.text(Reaper.class, "reaper.sh");
    Stream<String> shell = Stream.of(SHELL, "-c", source, "patchbay-reaper", gatewayMark);
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(AS_GROUP_LEADER.stream(), shell).toList());
    builder.environment().clear();
    builder.environment().put("PATH", "/usr/bin:/bin");
    return builder.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
  }

  void watch(Process child) {
    inBackground(
        () -> {
          watched.add(child.pid());
          tell("watch " + child.pid());
        });
  }

  /** Asks the child's whole family to end, and insists after two seconds. */
  Future<Void> end(Process child, List<ProcessHandle> descendants, String mark) {
    return inBackground(
        () -> {
          watched.remove(child.pid());
          // A descendant that left the child's group leads one with its own id.
          String groups =
              descendants.stream()
                  .filter(ProcessHandle::isAlive)
                  .map(descendant -> " " + descendant.pid())
                  .collect(Collectors.joining());
          if (!tell("end " + child.pid() + " " + mark + groups)) {
            descendants.forEach(ProcessHandle::destroyForcibly);
            child.destroyForcibly();
          }
        });
  }

  /** In order, and off the event loop, as the lock may be held while the script starts. */
  private Future<Void> inBackground(Runnable step) {
    return loop.executeBlocking(
            () -> {
              synchronized (this) {
                step.run();
                return true;
              }
            })
        .mapEmpty();
  }

  private boolean tell(String line) {
    if (script == null) {
      return false;
    }
    try {
      script.getOutputStream().write((line + "\n").getBytes(StandardCharsets.US_ASCII));
      script.getOutputStream().flush();
      return true;
    } catch (IOException e) {
      LoggerFactory.getLogger(Reaper.class)
          .warn("The process that cleans up after servers is gone");
      return false;
    }
  }

  Future<Void> close() {
    Future<Integer> finished = loop.executeBlocking(this::finishScript);
    return Futures.atMost(loop.owner(), LAST_WAIT_MILLIS, finished);
  }

  private synchronized int finishScript() throws IOException, InterruptedException {
    if (script == null) {
      return 0;
    }
    script.getOutputStream().close();
    return script.waitFor();
  }
}
