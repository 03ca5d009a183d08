package dev.patchbay.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The messages that have arrived so far, in order. Safe for any thread. */
public final class Inbox {
  private final List<Message> messages = new ArrayList<>();
  private Throwable endedBy;

  public synchronized List<Message> all() {
    return List.copyOf(messages);
  }

  public List<Message> withMethod(String method) {
    return all().stream().filter(message -> message.method().equals(method)).toList();
  }

  public Message await(String method) {
    return await(method, message -> message.method().equals(method));
  }

  /** The first message that matches, whether it has arrived already or is yet to. */
  public Message await(String what, Predicate<Message> matches) {
    return awaitFrom(0, what, matches);
  }

  synchronized Message awaitFrom(int start, String what, Predicate<Message> matches) {
    long deadline = System.nanoTime() + Wait.LIMIT.toNanos();
    for (int next = start; ; next++) {
      while (next == messages.size()) {
        long remaining = deadline - System.nanoTime();
        if (endedBy != null || remaining <= 0) {
          List<Message> last = messages.subList(Math.max(start, next - 5), next);
          throw new AssertionError("Got no %s. Last received: %s".formatted(what, last), endedBy);
        }
        awaitChange(remaining);
      }
      if (matches.test(messages.get(next))) {
        return messages.get(next);
      }
    }
  }

  synchronized int size() {
    return messages.size();
  }

  synchronized void add(Message message) {
    messages.add(message);
    notifyAll();
  }

  /** Nothing more will arrive, so waiting fails at once, with this cause. */
  synchronized void end(Throwable cause) {
    endedBy = cause;
    notifyAll();
  }

  private void awaitChange(long nanos) {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("Interrupted while waiting for a message", e);
    }
  }
}
