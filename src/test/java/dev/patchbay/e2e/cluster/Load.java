package dev.patchbay.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.patchbay.testing.Client;
import dev.patchbay.testing.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Clients that each make one call after another, every call with a text of its own. */
final class Load {
  /** A call that got anything but its own text back, and when it was made. */
  record Failure(String text, int phase, String problem) {}

  final Queue<String> answered = new ConcurrentLinkedQueue<>();
  final Queue<Failure> failed = new ConcurrentLinkedQueue<>();

  private final List<Thread> threads = new ArrayList<>();
  private final List<AtomicInteger> counts = new ArrayList<>();
  private volatile int phase;
  private volatile boolean stopped;

  /** The supplier is asked for a client before each call, and may give a new one. */
  void add(Supplier<Client> clients, String tool) {
    AtomicInteger count = new AtomicInteger();
    String name = "client " + counts.size() + " call ";
    Thread thread =
        new Thread(
            () -> {
              while (!stopped) {
                call(clients, tool, name + count.get() + ".");
                count.incrementAndGet();
              }
            });
    thread.setDaemon(true);
    counts.add(count);
    threads.add(thread);
    thread.start();
  }

  private void call(Supplier<Client> clients, String tool, String text) {
    int began = phase;
    try {
      assertThat(clients.get().callTool(tool, "text", text).toolText()).isEqualTo(text);
      answered.add(text);
    } catch (AssertionError | RuntimeException e) {
      failed.add(new Failure(text, began, String.valueOf(e.getMessage())));
    }
  }

  int clients() {
    return threads.size();
  }

  void enter(int next) {
    phase = next;
  }

  /** Waits until every client has made this many more calls. */
  void goOnFor(int calls) {
    for (Map.Entry<AtomicInteger, Integer> goal :
        counts.stream().map(count -> Map.entry(count, count.get() + calls)).toList()) {
      Wait.until("more calls", () -> goal.getKey().get() >= goal.getValue());
    }
  }

  void stop() throws InterruptedException {
    stopped = true;
    for (Thread thread : threads) {
      thread.join();
    }
  }
}
