package dev.patchbay.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;

/** A client on a gateway's standard input and output. */
final class StdioClient implements Client, Link {
  private final Process gateway;
  private final Era era;
  private final Buffer requests = new Buffer();
  private final Buffer replies = new Buffer();
  private final Timer watchdog = new Timer("stdio watchdog", true);
  private volatile boolean reading;
  private volatile long readingSince;

  StdioClient(Process gateway, Era era) throws IOException {
    this.gateway = gateway;
    this.era = era;
    watchForSilence();
    if (era == Era.LEGACY) {
      Client.requireInitialized(ask(Era.initialize()));
      send(Era.INITIALIZED);
    }
  }

  /** Sends a request, and returns the next message that is an answer. */
  Json ask(String request) throws IOException {
    send(request);
    Json message;
    do {
      message = Json.of(receive().text());
    } while (message.get("method").exists());
    return message;
  }

  @Override
  public List<String> exchange(Request request) throws IOException {
    send(request.message(era));
    List<String> messages = new ArrayList<>();
    do {
      messages.add(receive().text());
    } while (!Link.isAnswer(messages.get(messages.size() - 1)));
    return messages;
  }

  @Override
  public void run(Round round, int inFlight) throws IOException {
    for (int i = 0; i < inFlight; i++) {
      send(round.begin().request(era));
    }
    while (round.awaitsAnswers()) {
      if (round.accept(receive()) != null && round.wantsMore()) {
        send(round.begin().request(era));
      }
    }
  }

  private void send(String message) {
    requests.append(message).append("\n");
  }

  /** Requests leave only when there is nothing left to read, so a burst takes one write. */
  private Slice receive() throws IOException {
    Slice line;
    while ((line = replies.takeLine()) == null) {
      readingSince = System.nanoTime();
      reading = true;
      requests.drain(gateway.getOutputStream());
      if (!replies.fill(gateway.getInputStream())) {
        throw new Failure("the gateway exited or fell silent with calls unanswered");
      }
      reading = false;
    }
    return line;
  }

  /** A read from a pipe has no timeout; ending the process is what interrupts it. */
  private void watchForSilence() {
    long period = Duration.ofSeconds(1).toMillis();
    watchdog.schedule(
        new TimerTask() {
          @Override
          public void run() {
            if (reading && System.nanoTime() - readingSince > Round.PATIENCE.toNanos()) {
              Child.killTree(gateway.toHandle());
            }
          }
        },
        period,
        period);
  }

  @Override
  public void close() {
    watchdog.cancel();
  }
}
