package dev.patchbay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** An HTTP request that has been sent, and its response as it arrives. */
public final class Exchange implements AutoCloseable {
  private final Socket socket;
  private final Consumer<Message> listener;
  private final Inbox inbox = new Inbox();
  private final List<String> lines = new ArrayList<>();
  private final CompletableFuture<ResponseHead> head = new CompletableFuture<>();
  private final CompletableFuture<Void> ended;

  Exchange(URI url, byte[] requestHead, byte[] requestBody, Consumer<Message> listener) {
    this.listener = listener;
    try {
      socket = new Socket(url.getHost(), url.getPort());
      socket.setTcpNoDelay(true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // A server may refuse a request, and stop reading it, before all of it is written.
    var unused =
        Background.run(
            () -> {
              socket.getOutputStream().write(requestHead);
              socket.getOutputStream().write(requestBody);
            });
    ended = Background.run(this::readResponse).whenComplete((done, failure) -> end(failure));
  }

  public int status() {
    return awaitHead().status();
  }

  /** Null if the response has no such header. */
  public String header(String name) {
    return awaitHead().headers().get(name);
  }

  /** The messages of this response alone, whether it is JSON or a stream of events. */
  public Inbox inbox() {
    return inbox;
  }

  public Message reply() {
    return inbox.await("reply", Message::isReply);
  }

  /** Waits for the end of the response. */
  public String body() {
    Background.await("the end of the response", ended);
    return String.join("\n", lines());
  }

  /** The lines of the body so far, with the comments and fields of an event stream. */
  public synchronized List<String> lines() {
    return List.copyOf(lines);
  }

  /** Disconnects. */
  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ResponseHead awaitHead() {
    return Background.await("the response's headers", head);
  }

  private void readResponse() throws IOException {
    try (InputStream in = new BufferedInputStream(socket.getInputStream())) {
      ResponseHead response = ResponseHead.read(in);
      head.complete(response);
      var body = new BufferedReader(new InputStreamReader(response.body(in), UTF_8));
      if (response.hasType("text/event-stream")) {
        readEvents(body);
      } else {
        body.lines().forEach(this::addLine);
        String text = String.join("\n", lines());
        if (response.hasType("application/json") && !text.isEmpty()) {
          deliver(text);
        }
      }
    }
  }

  private void readEvents(BufferedReader body) throws IOException {
    List<String> data = new ArrayList<>();
    for (String line = body.readLine(); line != null; line = body.readLine()) {
      addLine(line);
      if (line.startsWith("data:")) {
        data.add(line.substring(line.startsWith("data: ") ? 6 : 5));
      } else if (line.isEmpty()) {
        String text = String.join("\n", data);
        data.clear();
        // Priming events are empty, and the endpoint event of HTTP+SSE holds a URL.
        if (text.startsWith("{") || text.startsWith("[")) {
          deliver(text);
        }
      }
    }
  }

  private synchronized void addLine(String line) {
    lines.add(line);
  }

  private void deliver(String text) {
    Message message = Message.parse(text);
    listener.accept(message);
    inbox.add(message);
  }

  private void end(Throwable failureOrNull) {
    Throwable cause =
        failureOrNull != null
            ? failureOrNull
            : new EOFException(
                "The response ended: " + head.join() + Json.abbreviate(lines().toString()));
    head.completeExceptionally(cause);
    inbox.end(cause);
  }
}
