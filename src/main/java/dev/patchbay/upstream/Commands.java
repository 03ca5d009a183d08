package dev.patchbay.upstream;

import dev.patchbay.config.Target;
import dev.patchbay.io.StreamPipes;
import io.vertx.core.Context;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Runs commands to their end, started as a server's process is: with no shell and the base
 * environment, and with nothing left behind. It blocks, and so is for worker threads.
 */
public final class Commands {
  private static final long LAST_OUTPUT_MILLIS = 3000;

  /** Why a command is over. */
  public enum End {
    EXITED,
    TIMED_OUT,
    OVERFLOWED
  }

  /** How a command went. The exit code means something only if it exited. */
  public record Outcome(End end, int exitCode, String stdout, String stderr) {}

  private final Reaper reaper;
  private final Map<String, String> environment;

  public Commands(Context loop, Map<String, String> environment) {
    this.reaper = new Reaper(loop);
    this.environment = environment;
  }

  /** The command gets no input. It is ended once either of its streams passes {@code maxBytes}. */
  public Outcome run(Target.Command command, Duration timeout, int maxBytes)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new Launch(command, environment).prepare();
    String mark = reaper.adopt(builder);
    Process process = builder.start();
    reaper.watch(process);
    CountDownLatch over = new CountDownLatch(1);
    var unused = process.onExit().thenRun(over::countDown);
    Capture stdout = new Capture(process.getInputStream(), maxBytes, over);
    Capture stderr = new Capture(process.getErrorStream(), maxBytes, over);
    End end;
    try {
      process.getOutputStream().close();
      end = over.await(timeout.toMillis(), TimeUnit.MILLISECONDS) ? End.EXITED : End.TIMED_OUT;
    } finally {
      reaper.end(process, process.descendants().toList(), mark);
    }
    String out = stdout.finish();
    String err = stderr.finish();
    end = stdout.overflowed || stderr.overflowed ? End.OVERFLOWED : end;
    return new Outcome(end, end == End.EXITED ? process.exitValue() : -1, out, err);
  }

  /** Collects one stream, on a thread of its own. */
  private static final class Capture {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Thread reader;
    private volatile boolean overflowed;

    Capture(InputStream in, int maxBytes, CountDownLatch over) {
      reader = StreamPipes.daemon("command-output", () -> read(in, maxBytes, over));
      reader.start();
    }

    private void read(InputStream in, int maxBytes, CountDownLatch over) {
      byte[] chunk = new byte[16 * 1024];
      try (in) {
        for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
          int room = maxBytes - bytes.size();
          bytes.write(chunk, 0, Math.min(count, room));
          if (count > room) {
            overflowed = true;
            over.countDown();
            return;
          }
        }
      } catch (IOException closed) {
        // Ending a process closes its streams. What came before is kept.
      }
    }

    /** The wait is bounded, as a process that escaped may hold the pipe open. */
    String finish() throws InterruptedException {
      reader.join(LAST_OUTPUT_MILLIS);
      return bytes.toString(StandardCharsets.UTF_8);
    }
  }
}
