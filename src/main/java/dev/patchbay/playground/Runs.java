package dev.patchbay.playground;

import dev.patchbay.io.StreamPipes;
import dev.patchbay.store.StoreException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** The runs of this process. It has no thread while there are none. */
final class Runs {
  private static final long REPORT_MILLIS = 500;

  private final Services services;
  private final Map<String, Run> running = new ConcurrentHashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(task -> StreamPipes.daemon("playground", task));

  Runs(Services services) {
    this.services = services;
  }

  void start(Run run) {
    running.put(run.id, run);
    CountDownLatch ended = new CountDownLatch(1);
    threads.execute(() -> reportUntil(ended, run));
    threads.execute(
        () -> {
          try {
            new ToolLoop(run, services, threads).toEnd();
          } catch (StoreException e) {
            LoggerFactory.getLogger(Runs.class)
                .error("A model's answer is lost: {}", e.getMessage());
          } finally {
            running.remove(run.id);
            ended.countDown();
          }
        });
  }

  private static void reportUntil(CountDownLatch ended, Run run) {
    try {
      while (!ended.await(REPORT_MILLIS, TimeUnit.MILLISECONDS)) {
        try {
          run.report();
        } catch (StoreException e) {
          // The store may be back in time. If it is not, the run's next step fails and says so.
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  Optional<Run> find(String id) {
    return Optional.ofNullable(running.get(id));
  }

  void stopAll(String note) {
    running.values().forEach(run -> run.stop(note));
  }
}
