package dev.patchbay.io;

import io.netty.channel.unix.FileDescriptor;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** A child process whose standard streams are served by the event loop. */
public record Child(Process process, PipeWriter stdin) {
  private static final File DESCRIPTORS = new File("/proc/self/fd");

  /** Call on the event loop. The builder is made, and the child started, on a worker thread. */
  public static Future<Child> start(
      Context loop, Callable<ProcessBuilder> builder, PipeListener stdout, PipeListener stderr) {
    return loop.owner().isNativeTransportEnabled() && DESCRIPTORS.isDirectory()
        ? startPolled(loop, builder, stdout, stderr)
        : startWithThreads(loop, builder, stdout, stderr);
  }

  private static Future<Child> startWithThreads(
      Context loop, Callable<ProcessBuilder> builder, PipeListener stdout, PipeListener stderr) {
    return loop.executeBlocking(() -> builder.call().start(), false)
        .map(
            process -> {
              String name = "child-" + process.pid();
              StreamPipes.read(loop, name + "-stdout", process.getInputStream(), stdout);
              StreamPipes.read(loop, name + "-stderr", process.getErrorStream(), stderr);
              return new Child(
                  process, StreamPipes.writer(loop, name + "-stdin", process.getOutputStream()));
            });
  }

  /**
   * The JDK's pipes block, which costs three threads a child and two hand-overs a call. On Linux we
   * make non-blocking ones. Opened anew through /proc, the child's ends block as it expects.
   */
  private static Future<Child> startPolled(
      Context loop, Callable<ProcessBuilder> builder, PipeListener stdout, PipeListener stderr) {
    List<FileDescriptor> ours = new ArrayList<>();
    List<FileDescriptor> theirs = new ArrayList<>();
    return loop.executeBlocking(
            () ->
                builder
                    .call()
                    .redirectInput(newPipe(0, ours, theirs))
                    .redirectOutput(newPipe(1, ours, theirs))
                    .redirectError(newPipe(1, ours, theirs))
                    .start(),
            false)
        .andThen(started -> theirs.forEach(EpollPipe::closeQuietly))
        .onFailure(failure -> ours.forEach(EpollPipe::closeQuietly))
        .map(
            process -> {
              new EpollPipeReader(loop, ours.get(1), stdout).start();
              new EpollPipeReader(loop, ours.get(2), stderr).start();
              return new Child(process, new EpollPipeWriter(loop, ours.get(0)).asWriter());
            });
  }

  private static File newPipe(int theirEnd, List<FileDescriptor> ours, List<FileDescriptor> theirs)
      throws IOException {
    FileDescriptor[] readAndWrite = FileDescriptor.pipe();
    theirs.add(readAndWrite[theirEnd]);
    ours.add(readAndWrite[1 - theirEnd]);
    return new File(DESCRIPTORS, Integer.toString(readAndWrite[theirEnd].intValue()));
  }
}
