package dev.patchbay.notification;

import dev.patchbay.config.EmailSettings.Mail;
import dev.patchbay.config.Settings;
import dev.patchbay.io.Background;
import dev.patchbay.io.Backoff;
import dev.patchbay.io.Sweep;
import dev.patchbay.notification.Outbox.Letter;
import dev.patchbay.store.StoreException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.slf4j.LoggerFactory;

/** Empties the outbox, whichever process filled it. */
final class Postman implements AutoCloseable {
  private static final long POLL_MILLIS = 500;

  /** After an outage, other processes get this long to record what they sent before it. */
  private static final long RECORDING_MILLIS = 10_000;

  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  private final Outbox outbox;
  private final Supplier<Settings> settings;
  private final Map<String, String> environment;
  private final Background thread = new Background("email");
  private final AtomicBoolean polling = new AtomicBoolean();
  private volatile boolean closing;

  /** Kept until the store takes it, or an email that went out would be sent again. */
  private Runnable unrecorded = () -> {};

  private long noRetriesUntil = Long.MIN_VALUE;

  Postman(Outbox outbox, Supplier<Settings> settings, Map<String, String> environment) {
    this.outbox = outbox;
    this.settings = settings;
    this.environment = environment;
  }

  /** Sends what is due now, and from then on whatever falls due. */
  void wake() {
    if (settings.get().email().mail() != null) {
      thread.run(this::sendDue);
      if (!polling.getAndSet(true)) {
        thread.repeat(POLL_MILLIS, this::sendDue);
      }
    }
  }

  private void sendDue() {
    try {
      recordOutcome();
      while (!Thread.currentThread().isInterrupted() && sendNext()) {
        recordOutcome();
      }
    } catch (StoreException e) {
      noRetriesUntil = Sweep.now() + RECORDING_MILLIS;
      throw e;
    }
  }

  private boolean sendNext() {
    Mail mail = settings.get().email().mail();
    if (mail == null) {
      return false;
    }
    Optional<Letter> letter = outbox.claim(mail.to(), closing || Sweep.now() < noRetriesUntil);
    letter.ifPresent(due -> unrecorded = attempt(due, mail));
    return letter.isPresent();
  }

  private void recordOutcome() {
    unrecorded.run();
    unrecorded = () -> {};
  }

  /** Gives what records the outcome. */
  private Runnable attempt(Letter letter, Mail mail) {
    try {
      new Mailer(mail, settings.get().egress(), environment).send(letter);
      return () -> outbox.sent(letter);
    } catch (IOException e) {
      String problem = String.valueOf(e.getMessage());
      LoggerFactory.getLogger(Postman.class)
          .warn("Email attempt {} of {} failed: {}", letter.attempt(), mail.attempts(), problem);
      return letter.attempt() < mail.attempts()
          ? () -> outbox.retryIn(waitAfter(letter, mail), letter, problem)
          : () -> outbox.giveUp(letter, problem);
    }
  }

  private static long waitAfter(Letter letter, Mail mail) {
    Backoff waits = new Backoff(mail.retry().toMillis(), LONGEST_WAIT.toMillis());
    return LongStream.generate(waits::next).limit(letter.attempt()).max().orElseThrow();
  }

  /** What was just queued still gets its first attempt. Retries are left to the next process. */
  @Override
  public void close() {
    closing = true;
    thread.close();
  }
}
