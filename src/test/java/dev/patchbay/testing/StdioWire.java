package dev.patchbay.testing;

import java.io.EOFException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A process's stdin and stdout. A line on stdout that is not JSON ends the wire. */
record StdioWire(Child process) implements Wire {
  @Override
  public void open(Consumer<Message> onMessage, Consumer<Throwable> onEnd) {
    var unused =
        process
            .forEachLine(line -> onMessage.accept(Message.parse(line)))
            .whenComplete(
                (done, failure) ->
                    onEnd.accept(failure != null ? failure : new EOFException("stdout ended")));
  }

  @Override
  public Optional<Exchange> send(String text, Map<String, String> headers) {
    process.write(text + "\n");
    return Optional.empty();
  }

  @Override
  public Optional<Exchange> sendEmpty(String httpMethod, Map<String, String> headers) {
    return Optional.empty();
  }
}
