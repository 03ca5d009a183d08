package dev.patchbay.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.patchbay.testing.Sandbox;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** An HTTP proxy that reaches only loopback, and keeps the head of each request. */
final class RecordingProxy {
  private static final Pattern TARGET_PORT = Pattern.compile("^\\w+ \\S*?127\\.0\\.0\\.1:(\\d+)");

  private final List<String> heads = new CopyOnWriteArrayList<>();
  private final Relay relay;

  RecordingProxy(Sandbox sandbox) throws IOException {
    relay = sandbox.own(new Relay(new ServerSocket(), this::connect));
  }

  String address() {
    return "127.0.0.1:" + relay.port();
  }

  /** The heads of the requests that were bound for this URL's port. */
  List<String> requestsFor(String url) {
    return heads.stream().filter(head -> portOf(head) == URI.create(url).getPort()).toList();
  }

  private Socket connect(Socket incoming) throws IOException {
    String head = readHead(incoming.getInputStream());
    heads.add(head);
    Socket outgoing = Relay.connectTo(portOf(head));
    if (head.startsWith("CONNECT ")) {
      incoming.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
    } else {
      // One request a connection, as the next may be for another server.
      String closing = head.replaceFirst("\r\n", "\r\nConnection: close\r\n");
      outgoing.getOutputStream().write(closing.getBytes(UTF_8));
    }
    return outgoing;
  }

  private static int portOf(String head) {
    return Integer.parseInt(TARGET_PORT.matcher(head).results().findFirst().orElseThrow().group(1));
  }

  static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException("The connection closed after: " + head);
      }
      head.append((char) next);
    }
    return head.toString();
  }
}
