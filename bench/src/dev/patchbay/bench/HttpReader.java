package dev.patchbay.bench;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** Reads HTTP/1.1 requests or responses from one connection as their bytes arrive. */
final class HttpReader {
  private enum State {
    HEAD,
    BODY,
    CHUNK_SIZE,
    CHUNK,
    CHUNK_END,
    TRAILER,
    COMPLETE
  }

  private final Buffer input = new Buffer();
  private final Buffer body = new Buffer();
  private final List<String> head = new ArrayList<>();
  private State state = State.HEAD;
  private int remaining;

  /** Reads once, and returns false if the other side has closed the connection. */
  boolean fill(SocketChannel channel) throws IOException {
    return input.fill(channel);
  }

  /** Parses all that has arrived, and returns whether the message is complete. */
  boolean advance() {
    while (state != State.COMPLETE && input.size() > 0) {
      if (state == State.BODY || state == State.CHUNK) {
        readContent();
      } else {
        Slice line = input.takeLine();
        if (line == null) {
          break;
        }
        state = afterLine(line.text());
      }
    }
    return state == State.COMPLETE;
  }

  /** Forgets the complete message, to read the next. */
  void next() {
    head.clear();
    body.takeAll();
    state = State.HEAD;
  }

  boolean hasHead() {
    return state != State.HEAD;
  }

  String startLine() {
    return head.get(0);
  }

  /** The value of a header, or the empty string. */
  String header(String name) {
    int length = name.length();
    for (String line : head) {
      if (line.indexOf(':') == length && line.regionMatches(true, 0, name, 0, length)) {
        return line.substring(length + 1).trim();
      }
    }
    return "";
  }

  /** The content so far, without chunk framing. */
  Buffer body() {
    return body;
  }

  private void readContent() {
    int count = Math.min(remaining, input.size());
    input.moveTo(body, count);
    remaining -= count;
    if (remaining == 0) {
      state = state == State.BODY ? State.COMPLETE : State.CHUNK_END;
    }
  }

  private State afterLine(String line) {
    return switch (state) {
      case HEAD -> {
        if (line.isEmpty()) {
          yield afterHead();
        }
        head.add(line);
        yield State.HEAD;
      }
      case CHUNK_SIZE -> {
        remaining = Integer.parseInt(line, 16);
        yield remaining == 0 ? State.TRAILER : State.CHUNK;
      }
      case CHUNK_END -> State.CHUNK_SIZE;
      case TRAILER -> line.isEmpty() ? State.COMPLETE : State.TRAILER;
      case BODY, CHUNK, COMPLETE -> throw new IllegalStateException(state + " has no lines");
    };
  }

  private State afterHead() {
    String length = header("Content-Length");
    if (length.isEmpty()) {
      return header("Transfer-Encoding").isEmpty() ? State.COMPLETE : State.CHUNK_SIZE;
    }
    remaining = Integer.parseInt(length);
    return remaining == 0 ? State.COMPLETE : State.BODY;
  }
}
