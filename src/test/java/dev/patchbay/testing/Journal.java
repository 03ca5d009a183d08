package dev.patchbay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What happened at a mock server, in order, across all of its processes. */
public final class Journal {
  /** One event: a start, grandchild, message, request (HTTP, with no body), disconnect or eof. */
  public record Event(JsonNode json) {
    /** The exact text of the message. */
    public String text() {
      return json.path("text").asText();
    }

    public Message message() {
      return Message.parse(text());
    }

    /** Null if the HTTP request had no such header. Names are in lower case. */
    public String header(String name) {
      return json.path("headers").path(name).textValue();
    }

    public String httpMethod() {
      return json.path("httpMethod").asText();
    }

    @Override
    public String toString() {
      return Json.abbreviate(json.toString());
    }
  }

  private final Path file;
  private final List<Event> events = new ArrayList<>();
  private long bytesRead;

  Journal(Path file) {
    this.file = file;
  }

  public synchronized List<Event> events() {
    readNewEvents();
    return List.copyOf(events);
  }

  public List<Event> events(String kind) {
    return events().stream()
        .filter(event -> event.json.get("event").asText().equals(kind))
        .toList();
  }

  public List<Event> received(String method) {
    return events("message").stream().filter(got -> got.message().method().equals(method)).toList();
  }

  /** The latest message with this method. Fails the test if there is none. */
  public Event last(String method) {
    return received(method).stream()
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new AssertionError("The mock has received no " + method));
  }

  /** Waits for the first event of this kind that matches. */
  public Event await(String kind, Predicate<Event> matches) {
    return Wait.forValue(
        "a matching " + kind + " at the mock",
        () -> events(kind).stream().filter(matches).findFirst());
  }

  /** Waits for the first message that contains this text. */
  public Event awaitMessageContaining(String text) {
    return await("message", event -> event.text().contains(text));
  }

  private void readNewEvents() {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] bytes = new byte[Math.toIntExact(in.length() - bytesRead)];
      in.seek(bytesRead);
      in.readFully(bytes);
      // The mock may be in the middle of the last line.
      int end = bytes.length;
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      new String(bytes, 0, end, UTF_8).lines().forEach(l -> events.add(new Event(Json.parse(l))));
      bytesRead += end;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
