package dev.patchbay.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.patchbay.testing.Patchbay;
import dev.patchbay.testing.Request;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** An HTTP client that writes and reads only when the test says so. */
final class RawClient implements AutoCloseable {
  private static final int WINDOW_BYTES = 64 * 1024;

  private final Socket socket = new Socket();

  /** Sends the head of a POST, with the header that frames its body. */
  RawClient(Patchbay gateway, String framing) throws IOException {
    socket.setReceiveBufferSize(WINDOW_BYTES);
    socket.setSoTimeout(45_000);
    socket.connect(new InetSocketAddress(gateway.url().getHost(), gateway.url().getPort()));
    write("POST /mcp HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + framing + "\r\n\r\n");
  }

  static RawClient posting(Patchbay gateway, Request request) throws IOException {
    String body = request.id(1).toString();
    return new RawClient(gateway, "Content-Length: " + body.length()).write(body);
  }

  RawClient write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return this;
  }

  String readHead() throws IOException {
    return RecordingProxy.readHead(socket.getInputStream());
  }

  /** Counts the bytes until the connection ends, at the pace of a slow link. */
  long readToEnd(Duration perWindow) throws IOException {
    long total = 0;
    byte[] window = new byte[WINDOW_BYTES];
    try {
      for (int count;
          (count = socket.getInputStream().readNBytes(window, 0, window.length)) > 0; ) {
        total += count;
        LockSupport.parkNanos(perWindow.toNanos());
      }
    } catch (SocketException reset) {
      // A reset is one way to be cut off.
    }
    return total;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
